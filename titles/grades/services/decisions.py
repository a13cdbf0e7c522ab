"""The title officer's decisions on promotions."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.accounts.permissions import own_units
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs import services as jobs
from federation.register.models import Award
from federation.register.services import titles
from federation.site import services as site
from federation.site.permissions import Can, operator, require
from ratings.national.closing.digests import digest
from ratings.pools.services import profiles
from titles.grades import queries
from titles.grades.models import Promotion
from titles.grades.services import proposals
from titles.norms.permissions import refuse_interested
from titles.norms.queries import rules_on
from titles.norms.services.notices import tell
from tournaments.events.models import Event

State = Promotion.State


def checksum_of(promotions: Iterable[Promotion]) -> str:
    return digest(sorted(each.pk for each in promotions if each.state == State.PROPOSED))


@transaction.atomic
def award_all(actor: User, events: Sequence[Event], with_notice: bool = False, seen: str | None = None) -> int:
    """Every proposal but those in which the officer has an interest. `seen` is the checksum that the page showed."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    proposed = list(queries.promotions_in(events).filter(state=State.PROPOSED))
    if seen not in (None, checksum_of(proposed)):
        raise RefusalError(_("The proposals have changed since this page was opened. Look at them again."))
    units, today = own_units(actor), timezone.localdate()
    chosen = [each for each in proposed if each.player.unit_id not in units]
    if proposed and not chosen:
        refuse_interested(actor, proposed[0].player)
    for promotion in chosen:
        if with_notice:
            promotion.state, promotion.notice_until = State.ON_NOTICE, today + timedelta(rules_on(today).notice_days)
            audit.save(actor, gettext_noop("Put a promotion on public notice"), promotion, ["state"])
        else:
            _award(actor, promotion)
    return len(chosen)


def _award(actor: User, promotion: Promotion) -> None:
    promotion.refresh_from_db()
    if promotion.state not in Promotion.OPEN:
        return  # an award just before it has changed what this player held
    player, title, event = promotion.player, promotion.title, promotion.event
    profiles.keep_start(player)
    award = player.awards.filter(title=title, revoked_on=None).exclude(withdrawn_on__lt=event.last_day).first()
    promotion.state, promotion.award = State.AWARDED, award
    promotion.save()
    if award is None:
        promotion.award = titles.award_title(actor, player, title, event.last_day, Award.Basis.PROMOTION, event.name)
        promotion.save()
    elif award.awarded_on and award.awarded_on > event.last_day and not award.withdrawn_on:
        # A later event was decided first.
        titles.correct_award(actor, award, event.last_day, Award.Basis.PROMOTION, event.name)
    if event.pseudonymous:
        proposals.hide_days_of_grades(actor, event)
    family = User.objects.filter(claims__player=player, claims__state=Claim.State.CONFIRMED)
    tell(family, gettext_noop("%(player)s is awarded the title %(title)s."), player.get_absolute_url(), player, title)


@transaction.atomic
def take_back_notice(actor: User, events: Sequence[Event]) -> int:
    """The way back from a notice that was given by mistake. They are proposals again."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    on_notice = queries.promotions_in(events).filter(state=State.ON_NOTICE)
    chosen = list(on_notice.exclude(player__unit__in=own_units(actor)))
    for promotion in chosen:
        promotion.state, promotion.notice_until = State.PROPOSED, None
        audit.save(actor, gettext_noop("Proposed a promotion again"), promotion, ["state"])
    return len(chosen)


@jobs.schedule.register()
def award_after_notice() -> None:
    ended = Promotion.objects.filter(state=State.ON_NOTICE, notice_until__lt=timezone.localdate())
    for key in list(ended.order_by("event__last_day", "pk").values_list("pk", flat=True)):
        with transaction.atomic():
            site.lock()
            if promotion := ended.filter(pk=key).first():
                _award(operator(), promotion)


def _begin(actor: User, promotion: Promotion) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    promotion.refresh_from_db()
    refuse_interested(actor, promotion.player)


@transaction.atomic
def refuse(actor: User, promotion: Promotion, reason: str) -> None:
    _begin(actor, promotion)
    if promotion.state not in Promotion.OPEN:
        raise RefusalError(_("This has already been decided."))
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    promotion.state, promotion.reason, promotion.notice_until = State.REFUSED, reason, None
    audit.save(actor, gettext_noop("Refused a promotion"), promotion, ["state"], reason)


@transaction.atomic
def propose_again(actor: User, promotion: Promotion) -> None:
    """The way back from a refusal or a revocation."""
    _begin(actor, promotion)
    if not promotion.can_be_proposed_again:
        raise RefusalError(_("This has already been decided."))
    promotion.state, promotion.reason, promotion.award = State.PROPOSED, "", None
    audit.save(actor, gettext_noop("Proposed a promotion again"), promotion, ["state"])
