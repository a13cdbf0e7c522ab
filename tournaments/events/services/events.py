from collections.abc import Sequence
from itertools import count
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Arbiter
from federation.site import services as site
from federation.site.permissions import Can, can, require
from ratings.pools.services.rating import make_private
from tournaments.crosstable.draft import Draft
from tournaments.events import permissions, queries
from tournaments.events.models import DETAILS, SANCTIONED_DETAILS, ArbiterPost, Event, Report, Track
from tournaments.events.services import states
from tournaments.events.signals import (
    aliases_applied,
    aliases_promised,
    event_changing,
    event_renamed,
    event_rescheduled,
    level_granted,
    lone_event_created,
)

State = Event.Sanction
CODE_PREFIXES: dict[str, str] = {Track.OPEN: "O"}
# These guard access and privacy, so a change never waits for an approval.
IMMEDIATE_FIELDS = ("pairing_officer", "pseudonymous")
AUDITED_FIELDS = (*DETAILS, *IMMEDIATE_FIELDS, "code", "asian_approved", "sanction", "grades_up_to")


def lock(event: Event) -> None:
    """Every change to an event or its reports takes this lock first."""
    Event.objects.select_for_update().filter(pk=event.pk).values("pk").get()


def refuse_grades_under_aliases(event: Event) -> None:
    """A grade is public and bears the event's last day, which would show who played under each alias."""
    if event.pseudonymous and event.grades_up_to_id:
        raise RefusalError(_("An event can't both award grades and use aliases: the grades would show who is who."))


@transaction.atomic
def apply_for_event(actor: User, event: Event, arbiters: Sequence[Arbiter]) -> Event:
    """The event becomes the only section of a new competition."""
    create_event(actor, event, arbiters)
    lone_event_created.send(Event, actor=actor, event=event)
    return event


@transaction.atomic
def create_event(actor: User, event: Event, arbiters: Sequence[Arbiter]) -> Event:
    """It also starts the event's report, as an empty draft. A self-run event needs no decision on its sanction."""
    if not permissions.may_apply(actor, event.track):
        raise PermissionDenied
    refuse_grades_under_aliases(event)
    if event.is_self_run:
        event.move_to(State.GRANTED)
        event.was_granted = True
        action = gettext_noop("Announced an open event")
    else:
        _require_involvement(actor, event, arbiters)
        action = states.WORDINGS[State.APPLIED].action
    site.lock()
    if event.code and Event.objects.filter(code__iexact=event.code).exists():
        raise RefusalError(_("An event with the code %s already exists.") % event.code)
    event.code = event.code or _fresh_code(f"{CODE_PREFIXES.get(event.track, '')}{event.last_day.year}")
    if not (event.is_self_run and event.applicant_id):  # staff may add a section to an organiser's event
        event.applicant = actor
    audit.save(actor, action, event, AUDITED_FIELDS)
    _post_arbiters(actor, event, arbiters)
    report = Report(event=event, number=1)
    report.draft = Draft(rounds=event.rounds or 0)
    report.save()
    if event.sanction == State.APPLIED:
        states.tell(actor, event)
    return event


def _fresh_code(year: str) -> str:
    taken = set(Event.objects.filter(code__startswith=f"{year}-").values_list("code", flat=True))
    return next(code for number in count(1) if (code := f"{year}-{number:03}") not in taken)


def _require_involvement(actor: User, event: Event, arbiters: Sequence[Arbiter]) -> None:
    officiates = permissions.is_arbiter(actor) and any(arbiter.user_id == actor.pk for arbiter in arbiters)
    if not (officiates or event.host_id in actor.unit_ids or can(actor, Can.REVIEW_REPORTS)):
        raise RefusalError(_("You must be one of the event's arbiters, or an officer of its host unit."))


def _post_arbiters(actor: User, event: Event, arbiters: Sequence[Arbiter], reason: str = "") -> None:
    before, after = event.arbiters, list(dict.fromkeys(arbiters))
    if before != after:
        event.posts.all().delete()
        ArbiterPost.objects.bulk_create(ArbiterPost(event=event, arbiter=a, position=i) for i, a in enumerate(after))
        names = [", ".join(map(str, side)) for side in (before, after)]
        audit.record(actor, gettext_noop("Named the arbiters"), event, reason, arbiters=names)


def may_change(actor: User, event: Event) -> bool:
    return permissions.standing(actor, event).organises and not _obstacle_to_change(actor, event)


def _obstacle_to_change(actor: User, event: Event) -> str:
    if event.sanction in (State.CALLED_OFF, State.VOIDED):
        return str(event.not_now())
    if queries.latest_report(event).state != Report.State.DRAFT:
        return _("The event's details can change only while its report is a draft.")
    if queries.was_ever_approved(event) and not can(actor, Can.REVIEW_REPORTS):
        return _("Once a report has been approved, only staff change the event's details.")
    return ""


@transaction.atomic
def change_event(actor: User, event: Event, arbiters: Sequence[Arbiter], reason: str) -> None:
    """It gives the draft the details that `event` has in memory. After a first approval, they wait for the next."""
    lock(event)
    stored = Event.objects.get(pk=event.pk)
    if not permissions.standing(actor, stored).organises:
        raise PermissionDenied
    if why := _obstacle_to_change(actor, stored):
        raise RefusalError(why)
    if stored.pseudonymous and not event.pseudonymous:
        raise RefusalError(_("Its players were promised aliases, so the event stays pseudonymous."))
    if stored.track != event.track and queries.approved_report(stored):
        raise RefusalError(_("An approved event stays rated or unrated. To change that, void it first."))
    report = queries.latest_report(stored)
    before = report.stated_event
    if event.title_level != before.title_level and event.announced_on == before.announced_on:
        event.announced_on = None  # what was announced was another kind of event
    details = event.details(list(dict.fromkeys(arbiters)))
    changed = {name for name, value in before.details(before.arbiters).items() if details[name] != value}

    event_changing.send(Event, actor=actor, before=before, after=event)
    _change_at_once(actor, stored, event, reason)
    if queries.was_ever_approved(stored):
        report.details = details
        audit.record(actor, gettext_noop("Changed an event"), report, reason, **audit.between(before, event, DETAILS))
    else:
        report.details = None
        put_in_force(actor, stored, details, reason)
        _follow_change(actor, stored, changed)
    report.edits += bool(changed)  # a signature is for the details that were seen, too
    report.save(update_fields=["details", "edits"])
    event.refresh_from_db(fields=["sanction", "sanction_reason"])


def _change_at_once(actor: User, stored: Event, event: Event, reason: str) -> None:
    stored.pairing_officer = event.pairing_officer
    audit.save(actor, gettext_noop("Changed an event"), stored, IMMEDIATE_FIELDS, reason)
    if event.pseudonymous and not stored.pseudonymous:
        promise_aliases(actor, stored, reason)
        aliases_promised.send(Event, actor=actor, event=stored)


def promise_aliases(actor: User, event: Event, reason: str = "") -> None:
    """It works whatever the state of its report. The caller has checked the permission."""
    lock(event)
    event.refresh_from_db()
    event.pseudonymous = True
    refuse_grades_under_aliases(event)
    audit.save(actor, gettext_noop("Changed an event"), event, IMMEDIATE_FIELDS, reason)
    make_private(event.code)
    aliases_applied.send(Event, actor=actor, event=event)


def put_in_force(actor: User, event: Event, details: dict[str, Any], reason: str) -> None:
    """This is the one place where a stored event's details change. The caller holds its lock."""
    old_name = event.name
    event.take_details(details)
    audit.save(actor, gettext_noop("Changed an event"), event, DETAILS, reason)
    if event.name != old_name:
        event_renamed.send(Event, actor=actor, event=event, old_name=old_name)
    named = Arbiter.objects.in_bulk(details["arbiters"])
    _post_arbiters(actor, event, [named[key] for key in details["arbiters"]], reason)


def _follow_change(actor: User, event: Event, changed: set[str]) -> None:
    is_material = changed & set(SANCTIONED_DETAILS) or event.sanction in Event.ENDED
    if is_material and not (event.is_self_run or can(actor, Can.REVIEW_REPORTS)):
        states.move(actor, event, State.APPLIED)
    if changed & {"first_day", "last_day", "place"}:
        event_rescheduled.send(Event, actor=actor, event=event)


def own_moves(actor: User, event: Event) -> dict[str, str]:
    """For each move that this person may ask for apart from staff's decisions, it gives the state that it leads to."""
    if not permissions.standing(actor, event).answers_for_it or queries.was_ever_approved(event):
        return {}
    moves: dict[str, str] = {"withdraw": State.WITHDRAWN}
    if queries.latest_report(event).state == Report.State.DRAFT:
        moves["call_off"] = State.CALLED_OFF
    if event.is_self_run and event.sanction == State.CALLED_OFF and permissions.may_apply(actor, event.track):
        moves["bring_back"] = State.GRANTED
    elif not event.is_self_run and event.sanction in Event.ENDED:
        moves["bring_back"] = State.APPLIED
    return {name: state for name, state in moves.items() if event.can_move_to(state)}


def _make_own_move(actor: User, event: Event, name: str, reason: str) -> None:
    lock(event)
    event.refresh_from_db()
    if not permissions.standing(actor, event).answers_for_it:
        raise PermissionDenied
    if state := own_moves(actor, event).get(name):
        states.move(actor, event, state, reason)
    elif event.sanction == State.GRANTED and name == "call_off":
        raise RefusalError(_("Its report has been signed or approved, so the event can't be called off."))
    else:
        raise event.not_now()


@transaction.atomic
def withdraw_application(actor: User, event: Event, reason: str) -> None:
    _make_own_move(actor, event, "withdraw", reason)


@transaction.atomic
def call_off(actor: User, event: Event, reason: str) -> None:
    """It is for a sanctioned event that is not played."""
    _make_own_move(actor, event, "call_off", reason)


@transaction.atomic
def bring_back(actor: User, event: Event, reason: str) -> None:
    """A self-run event is on again at once. Any other is applied for again."""
    _make_own_move(actor, event, "bring_back", reason)


@transaction.atomic
def decide_sanction(
    actor: User, event: Event, grant: bool, reason: str, asian_approved: bool = False, level: str | None = None
) -> None:
    """Refusing a sanctioned event takes its sanction away. Granting a voided one reinstates it.

    A grant gives the event its `level` for the rankings, unless that is None.
    """
    require(actor, Can.REVIEW_REPORTS)
    if grant and level is not None:
        level_granted.send(Event, actor=actor, event=event, level=level, reason=reason)
    lock(event)
    event.refresh_from_db()
    rules = queries.latest_report(event).stated_event.rules
    event.asian_approved = asian_approved and rules == Event.Rules.ASIAN
    states.move(actor, event, State.GRANTED if grant else State.REFUSED, reason)
