"""A title is never revoked automatically: when its evidence changes, it goes to the title officer."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award
from federation.register.services import titles
from federation.site import services as site
from federation.site.permissions import Can, require, title_officers
from titles.applications import queries
from titles.applications.models import Application, TitleReview
from titles.norms.models import Attempt, Norm
from titles.norms.permissions import refuse_interested
from titles.norms.queries import rules_on
from titles.norms.services.notices import tell
from tournaments.events.models import Event


def question_what_rests_on(actor: User, norm: Norm) -> None:
    """A title recorded from outside names no norms, so it may have rested on any earlier one."""
    awards = norm.player.awards.filter(title=norm.title, basis=Award.Basis.NORMS, revoked_on=None)
    for award in awards.filter(awarded_on__gte=norm.event.last_day):
        if not award.applications.exists() or award.applications.filter(norms=norm).exists():
            open_review(actor, award, norm.event)
    for application in norm.applications.filter(state__in=Application.WITH_STAFF):
        message = gettext_noop("The evidence for the application of %(player)s for the title %(title)s has changed.")
        tell(title_officers(), message, application.get_absolute_url(), norm.player, norm.title)


def question_other_games(actor: User, event: Event) -> None:
    """Where the rulebook lets it, a title may have rested on games of this event that made no norm."""
    measured = Attempt.objects.filter(calculation__event=event, calculation__is_current=False)
    approved = Application.objects.filter(event=None, award__isnull=False, award__revoked_on=None)
    for application in approved.filter(Exists(measured.filter(player=OuterRef("player"), title=OuterRef("title")))):
        assert application.award and application.applied_on
        if rules_on(application.applied_on).games_from_any_title_event:
            unmet = {condition.finding.code for condition in queries.checklist(application) if not condition.met}
            if "application_games" in unmet:
                open_review(actor, application.award, event)


def open_review(actor: User, award: Award, event: Event) -> None:
    review, is_new = award.reviews.get_or_create(
        event=event, settled_on=None, defaults={"raised_on": timezone.localdate()}
    )
    if is_new:
        audit.record(actor, gettext_noop("Referred a title for review"), award, event=event.code)
        message = gettext_noop("The title %(title)s of %(player)s rested on a result in %(event)s that has changed.")
        link = reverse("settle_review", args=[review.pk])
        tell(title_officers(), message, link, award.player, award.title, event=event.name)


def close_review(actor: User, award: Award, event: Event) -> None:
    """A later correction has restored what the title rested on, so there is nothing left to decide."""
    if award.reviews.filter(event=event, settled_on=None).update(settled_on=timezone.localdate()):
        audit.record(actor, gettext_noop("Closed a review, since the title is earned again"), award, event=event.code)


@transaction.atomic
def settle(actor: User, review: TitleReview, revoke: bool, reason: str) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    review.refresh_from_db()
    if review.settled_on:
        raise RefusalError(_("This has already been decided."))
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    refuse_interested(actor, review.award.player)
    review.settled_on = timezone.localdate()
    review.save()
    if revoke:
        titles.revoke_title(actor, review.award, reason)
    else:
        audit.record(actor, gettext_noop("Let a title stand"), review.award, reason, event=review.event.code)
