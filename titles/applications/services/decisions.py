"""The title officer's decisions, the public notice period (公示), and the award."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import representatives
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs import services as jobs
from federation.register.models import Award
from federation.register.services import titles
from federation.site.permissions import Can, operator, require
from titles.applications import permissions
from titles.applications.models import Application
from titles.applications.services import applications, placings
from titles.norms.permissions import refuse_interested
from titles.norms.queries import holds, rules_on
from titles.norms.services.notices import tell

State = Application.State
NEED_A_REASON = (State.RETURNED, State.REFUSED)
# For each decision: the audit log's phrase, and the applicants' notice.
DECISIONS: dict[str, tuple[str, str]] = {
    State.APPROVED: (
        gettext_noop("Approved an application"),
        gettext_noop("%(player)s is awarded the title %(title)s."),
    ),
    State.ON_NOTICE: (
        gettext_noop("Put an application on public notice"),
        gettext_noop("The title %(title)s for %(player)s is on public notice until %(day)s."),
    ),
    State.RETURNED: (
        gettext_noop("Returned an application"),
        gettext_noop("The application of %(player)s for the title %(title)s was returned: %(reason)s"),
    ),
    State.REFUSED: (
        gettext_noop("Refused an application"),
        gettext_noop("The title %(title)s for %(player)s was refused: %(reason)s"),
    ),
}


@transaction.atomic
def decide(actor: User, application: Application, state: str, reason: str = "", seen: int | None = None) -> None:
    """`seen` is the count of moves that the officer's page showed."""
    require(actor, Can.DECIDE_TITLES)
    action, message = DECISIONS[state]
    applications.begin_move(application, state, seen)
    permissions.refuse_interested_in(actor, application)
    today = timezone.localdate()
    if state in NEED_A_REASON:
        if not reason.strip():
            raise RefusalError(_("Give a reason."))
        if state == State.RETURNED and application.event_id:
            raise RefusalError(_("A title proposed for a placing has no applicant to return it to."))
        application.notice_from = application.notice_until = None
    else:
        applications.require_checklist(application)
    if state == State.ON_NOTICE:
        application.notice_from = today
        application.notice_until = today + timedelta(days=rules_on(today).notice_days)
    if state == State.APPROVED:
        _award(actor, application, reason)
    if not (actor.is_operator and application.notice_until):
        application.decided_by, application.reason = actor, reason
    application.save()
    audit.record(actor, action, application, reason)
    applications.tell_applicants(actor, application, message)
    if state == State.REFUSED and application.event:
        placings.propose(actor, application.event)  # the placing may still give a lower title


def _award(actor: User, application: Application, reason: str) -> None:
    today = timezone.localdate()
    if application.notice_until and today <= application.notice_until:
        raise RefusalError(_("The public notice runs until %s.") % application.notice_until.isoformat())
    # Out of the open states first, so that the award closes only the player's other applications.
    Application.objects.filter(pk=application.pk).update(state=State.WITHDRAWN)
    player, title = application.player, application.title
    application.award = titles.award_title(actor, player, title, today, application.basis, reason)


def decide_batch(
    actor: User, chosen: Iterable[tuple[Application, int]], state: str, reason: str
) -> list[tuple[Application, RefusalError | None]]:
    """Each is decided by itself, so one that can't be doesn't hold up the others."""
    outcomes: list[tuple[Application, RefusalError | None]] = []
    for application, seen in chosen:
        try:
            decide(actor, application, state, reason, seen)
        except RefusalError as refusal:
            outcomes.append((application, refusal))
        else:
            outcomes.append((application, None))
    return outcomes


@jobs.schedule.register()
def award_after_notice() -> None:
    """One whose evidence has failed meanwhile goes back to the queue."""
    ended = Application.objects.filter(state=State.ON_NOTICE, notice_until__lt=timezone.localdate())
    for application in ended:
        seen = application.moves
        try:
            decide(operator(), application, State.APPROVED, seen=seen)
        except RefusalError:
            _back_to_the_queue(application, seen)


@transaction.atomic
def _back_to_the_queue(application: Application, seen: int) -> None:
    try:
        applications.begin_move(application, State.SUBMITTED, seen)
    except RefusalError:
        return  # someone else has dealt with it
    application.notice_from = application.notice_until = None
    application.save()
    audit.record(operator(), gettext_noop("Put an application back in the queue"), application)
    applications.ask_for_decision(application)


def follow_award(actor: User, award: Award) -> None:
    """Inside the transaction that records or revokes a title, wherever that was done."""
    player = award.player
    if award.revoked_on or award.basis != Award.Basis.REGISTER:
        refuse_interested(actor, player)
    if award.revoked_on:
        award.reviews.filter(settled_on=None).update(settled_on=award.revoked_on)
        message = gettext_noop("The title %(title)s of %(player)s is revoked: %(reason)s")
        people, link = representatives(player), player.get_absolute_url()
        tell(people, message, link, player, award.title, reason=award.revocation_reason)
        return
    for application in player.applications.filter(state__in=Application.OPEN):
        if holds(player, application.title):
            applications.lapse(actor, application, gettext_noop("Closed an application, as the title is now held"))
