"""Applying for an event's sanction, and deciding it."""

from collections.abc import Sequence
from itertools import count

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, can, require, those_who_can
from federation.errors import RefusalError
from federation.models import Arbiter, User
from federation.services import audit, site
from federation.services.notices import notify
from ratings.pools.services.rating import make_private
from tournaments import access, queries
from tournaments.models import ArbiterPost, Event, Report
from tournaments.report.draft import Draft

# What a sanction is granted for. When the applicants change one of these, staff decide again.
SANCTIONED_FIELDS = (
    *("name", "first_day", "last_day", "host", "system", "double", "rounds", "minutes", "increment", "rules"),
    *("rapid", "rapid_rated", "title_level", "championship", "group", "division", "final_stage", "pseudonymous"),
)
AUDITED_FIELDS = (*SANCTIONED_FIELDS, "code", "place", "pairing_officer", "announced_on", "asian_approved", "sanction")


def lock(event: Event) -> None:
    """Every change to an event or its reports takes this lock first."""
    Event.objects.select_for_update().filter(pk=event.pk).values("pk").get()


@transaction.atomic
def apply_for_event(actor: User, event: Event, arbiters: Sequence[Arbiter]) -> Event:
    """Also starts the event's report, as an empty draft. An open event needs no decision on its sanction."""
    require(actor, Can.ORGANISE if event.is_open else Can.APPLY_FOR_EVENT)
    if event.is_open:
        event.sanction = Event.Sanction.GRANTED
    else:
        _require_involvement(actor, event, arbiters)
    site.lock()
    if event.code and Event.objects.filter(code__iexact=event.code).exists():
        raise RefusalError(_("An event with the code %s already exists.") % event.code)
    event.code = event.code or _fresh_code(f"{'O' * event.is_open}{event.last_day.year}")
    if not (event.is_open and event.applicant_id):  # staff may add a section to an organiser's event
        event.applicant = actor
    action = gettext_noop("Announced an open event") if event.is_open else gettext_noop("Applied for a sanction")
    audit.save(actor, action, event, AUDITED_FIELDS)
    _post_arbiters(actor, event, arbiters)
    report = Report(event=event, number=1)
    report.draft = Draft(rounds=event.rounds or 0)
    report.save()
    _ask_for_sanction(actor, event)
    return event


def _fresh_code(year: str) -> str:
    taken = set(Event.objects.filter(code__startswith=f"{year}-").values_list("code", flat=True))
    return next(code for number in count(1) if (code := f"{year}-{number:03}") not in taken)


def _require_involvement(actor: User, event: Event, arbiters: Sequence[Arbiter]) -> None:
    officiates = access.is_arbiter(actor) and any(arbiter.user_id == actor.pk for arbiter in arbiters)
    if not (officiates or event.host_id in actor.unit_ids or can(actor, Can.REVIEW_REPORTS)):
        raise RefusalError(_("You must be one of the event's arbiters, or an officer of its host unit."))


def _post_arbiters(actor: User, event: Event, arbiters: Sequence[Arbiter], reason: str = "") -> None:
    before, after = event.arbiters, list(dict.fromkeys(arbiters))
    if before != after:
        event.posts.all().delete()
        ArbiterPost.objects.bulk_create(ArbiterPost(event=event, arbiter=a, position=i) for i, a in enumerate(after))
        names = [", ".join(map(str, side)) for side in (before, after)]
        audit.record(actor, gettext_noop("Named the arbiters"), event, reason, arbiters=names)


def _ask_for_sanction(actor: User, event: Event) -> None:
    if not (event.is_open or can(actor, Can.REVIEW_REPORTS)):
        message = gettext_noop("%(event)s awaits a decision on its sanction.")
        notify(those_who_can(Can.REVIEW_REPORTS), message, event.desk_url, event=event.name)


def may_change(actor: User, event: Event) -> bool:
    """Never under a signed report. Once one is approved, only staff, and only together with a correction."""
    standing = access.standing(actor, event)
    if queries.latest_report(event).state != Report.State.DRAFT:
        return False
    return standing.reviewer if queries.approved_report(event) else standing.organises


@transaction.atomic
def change_event(actor: User, event: Event, arbiters: Sequence[Arbiter], reason: str) -> None:
    lock(event)
    stored = Event.objects.get(pk=event.pk)
    if not access.standing(actor, stored).organises:
        raise PermissionDenied
    if not may_change(actor, stored):
        raise RefusalError(_("The event's details can change only while its report is a draft."))
    event.sanction, event.sanction_reason = stored.sanction, stored.sanction_reason
    if stored.pseudonymous and not event.pseudonymous:
        raise RefusalError(_("Its players were promised aliases, so the event stays pseudonymous."))
    is_material = audit.changes(event, SANCTIONED_FIELDS) or stored.sanction == Event.Sanction.REFUSED
    if is_material and not (event.is_open or can(actor, Can.REVIEW_REPORTS)):
        event.sanction, event.sanction_reason = Event.Sanction.APPLIED, ""
        _ask_for_sanction(actor, event)
    audit.save(actor, gettext_noop("Changed an event"), event, AUDITED_FIELDS, reason)
    if event.pseudonymous:
        make_private(event.code)
    _post_arbiters(actor, event, arbiters, reason)


@transaction.atomic
def call_off(actor: User, event: Event, reason: str) -> None:
    """An organiser withdraws an open event that was not played."""
    if not (event.is_open and (access.is_organiser(actor, event) or can(actor, Can.REVIEW_REPORTS))):
        raise PermissionDenied
    lock(event)
    event.refresh_from_db()
    if not may_change(actor, event) or queries.approved_report(event):
        raise RefusalError(_("The event's details can change only while its report is a draft."))
    event.sanction, event.sanction_reason = Event.Sanction.REFUSED, reason
    audit.save(actor, gettext_noop("Called off an open event"), event, ["sanction"], reason)


@transaction.atomic
def decide_sanction(actor: User, event: Event, grant: bool, reason: str, asian_approved: bool = False) -> None:
    """Refusing a sanctioned event withdraws its sanction, as for one that was called off."""
    require(actor, Can.REVIEW_REPORTS)
    lock(event)
    event.refresh_from_db()
    if queries.approved_report(event):
        raise RefusalError(_("The event's report is approved, so its sanction stands."))
    if not grant and not reason:
        raise RefusalError(_("Give a reason."))
    event.sanction = Event.Sanction.GRANTED if grant else Event.Sanction.REFUSED
    event.sanction_reason, event.asian_approved = reason, asian_approved and event.rules == Event.Rules.ASIAN
    action = gettext_noop("Granted a sanction") if grant else gettext_noop("Refused a sanction")
    audit.save(actor, action, event, ["sanction", "asian_approved"], reason)
    if not actor.is_operator:
        granted = gettext_noop("%(event)s is sanctioned.")
        refused = gettext_noop("The sanction of %(event)s was refused: %(reason)s")
        people = {event.applicant, *access.result_keepers(event), *access.host_officers(event)} - {actor}
        notify(people, granted if grant else refused, event.desk_url, event=event.name, reason=reason)
