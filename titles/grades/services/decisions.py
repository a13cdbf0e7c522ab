from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.accounts.permissions import own_units
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress, no_progress
from federation.jobs import services as jobs
from federation.jobs import steps
from federation.jobs.models import Job
from federation.register.models import Award
from federation.register.services import titles
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national.closing.digests import digest
from ratings.pools.services import profiles
from titles.awards import services as awards
from titles.awards.queries import bans_on
from titles.grades import queries
from titles.grades.models import Promotion
from titles.grades.services import proposals
from titles.norms.permissions import refuse_interested
from titles.norms.services.notices import tell
from tournaments.events.models import Event

State = Promotion.State
JOB_KIND = "promotions"
PROMOTIONS_AT_ONCE = 30  # More are left to a job.


def checksum_of(promotions: Iterable[Promotion]) -> str:
    return digest(sorted(each.pk for each in promotions if each.state == State.PROPOSED))


def award_all(actor: User, events: Sequence[Event], with_notice: bool = False) -> int:
    keys = decidable(actor, events)
    decide_each(no_progress, actor.pk, keys, with_notice)
    return len(keys)


def job_key(events: Sequence[Event]) -> str:
    return str(min(event.pk for event in events))


def start_deciding(actor: User, events: Sequence[Event], keys: Sequence[int], with_notice: bool) -> Job | None:
    arguments = {"actor_id": actor.pk, "keys": keys, "with_notice": with_notice}
    return steps.start(JOB_KIND, job_key(events), is_long=len(keys) > PROMOTIONS_AT_ONCE, **arguments)


def decidable(actor: User, events: Sequence[Event], seen: str | None = None) -> list[int]:
    """The officer's own units and the banned are left out. `seen` is the checksum that the page showed."""
    require(actor, Can.DECIDE_TITLES)
    proposed = list(queries.promotions_in(events).filter(state=State.PROPOSED))
    if seen not in (None, checksum_of(proposed)):
        raise RefusalError(_("The proposals have changed since this page was opened. Look at them again."))
    units = own_units(actor)
    chosen = [each for each in proposed if each.player.unit_id not in units]
    if proposed and not chosen:
        refuse_interested(actor, proposed[0].player)
    banned = bans_on(chosen)
    return [each.pk for each in chosen if each not in banned]


@steps.handler(JOB_KIND)
def decide_each(progress: Progress, actor_id: int, keys: Sequence[int], with_notice: bool) -> None:
    for key in steps.in_steps(keys, progress):
        _decide(User.objects.get(pk=actor_id), key, with_notice)


@transaction.atomic
def _decide(actor: User, key: int, with_notice: bool) -> None:
    """One that has been decided, lost or banned meanwhile is passed over."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    promotion = Promotion.objects.select_related("player", "title", "event").get(pk=key)
    if promotion.state != State.PROPOSED or promotion.player.unit_id in own_units(actor) or bans_on([promotion]):
        return
    if with_notice:
        awards.move(promotion, State.ON_NOTICE)
        audit.save(actor, gettext_noop("Put a promotion on public notice"), promotion, ["state"])
        return
    try:
        _award(actor, promotion)
    except RefusalError as refusal:
        raise RefusalError(f"{promotion}: {refusal}", refusal.findings) from refusal


@transaction.atomic
def award_one(actor: User, promotion: Promotion) -> None:
    """The officer has looked at this one, and so may award it despite a ban."""
    _begin(actor, promotion)
    if promotion.state not in Promotion.OPEN:
        raise promotion.not_now()
    _award(actor, promotion, singly=True)


def _award(actor: User, promotion: Promotion, singly: bool = False) -> None:
    awards.move(promotion, State.AWARDED)
    awards.check_award(actor, promotion, singly)
    player, title, event = promotion.player, promotion.title, promotion.event
    profiles.keep_start(player)
    award = player.awards.filter(title=title, revoked_on=None).exclude(withdrawn_on__lt=event.last_day).first()
    promotion.award = award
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
    """This is the way back from a notice that was given by mistake. They are proposals again."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    on_notice = queries.promotions_in(events).filter(state=State.ON_NOTICE)
    chosen = list(on_notice.exclude(player__unit__in=own_units(actor)))
    for promotion in chosen:
        awards.move(promotion, State.PROPOSED)
        audit.save(actor, gettext_noop("Proposed a promotion again"), promotion, ["state"])
    return len(chosen)


@jobs.schedule.register()
def award_after_notice() -> None:
    awards.award_after_notice(Promotion.objects.order_by("event__last_day", "pk"), _award)


def _begin(actor: User, promotion: Promotion) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    promotion.refresh_from_db()
    refuse_interested(actor, promotion.player)


@transaction.atomic
def refuse(actor: User, promotion: Promotion, reason: str) -> None:
    _begin(actor, promotion)
    awards.move(promotion, State.REFUSED)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    promotion.reason = reason
    audit.save(actor, gettext_noop("Refused a promotion"), promotion, ["state"], reason)


@transaction.atomic
def propose_again(actor: User, promotion: Promotion) -> None:
    """This is the way back from a refusal or a revocation."""
    _begin(actor, promotion)
    if not promotion.can_be_proposed_again:
        raise promotion.not_now()
    awards.move(promotion, State.PROPOSED)
    promotion.reason, promotion.award = "", None
    audit.save(actor, gettext_noop("Proposed a promotion again"), promotion, ["state"])
