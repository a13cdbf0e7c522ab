"""This module covers announcing a competition with its sections, and trusting its organiser."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs.notices import notify
from federation.register.models import Arbiter
from federation.site import services as site
from federation.site.permissions import Can, can, operator, require
from ratings.pools.queries.players import players_of, survivors
from tournaments.competitions.models import Competition, Section, Trust
from tournaments.events.models import Event, Report
from tournaments.events.permissions import events_kept_by, may_apply, standing
from tournaments.events.queries import latest_report, was_ever_approved
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval

COMPETITION_FIELDS = ("name", "entries_until", "notes", "regulations", "schedule", "attachment_name")
SECTION_FIELDS = ("name", "lowest", "highest", "places", "sex", "born_from", "born_until")
# Ranks play no part in an open rating.
HARMLESS = {"ranks_computed", "team_ranks_computed"}


def runs(user: User, competition: Competition) -> bool:
    """It is true for its organiser, staff, and where it has a sanction, its chief arbiter and its host unit."""
    if can(user, Can.REVIEW_REPORTS) or (competition.organiser_id == user.pk and may_apply(user, competition.track)):
        return True
    if competition.is_open or competition.pk is None:
        return False
    parts = (standing(user, section.event) for section in competition.sections.select_related("event"))
    return any(part.chief or part.host for part in parts)


def works_at(user: User, competition: Competition) -> bool:
    return runs(user, competition) or competition.sections.filter(event__in=events_kept_by(user)).exists()


def require_organiser(user: User, competition: Competition) -> None:
    if not runs(user, competition):
        raise PermissionDenied


@transaction.atomic
def save_competition(
    actor: User,
    competition: Competition,
    sections: Sequence[Section],
    details: Mapping[str, Any],
    changed: Sequence[str] = (),
    arbiters: Sequence[Arbiter] = (),
) -> Competition:
    """`details` are an event's fields. A new section takes them all, and an existing one those named in `changed`."""
    if competition.pk is None:
        competition.organiser = actor
    require_organiser(actor, competition)
    if not sections:
        raise RefusalError(_("Name at least one section."))
    if len({name_key(section.name) for section in sections}) < len(sections):
        raise RefusalError(_("Two sections have the same name."))
    site.lock()
    audit.save(actor, gettext_noop("Saved an open event's announcement"), competition, COMPETITION_FIELDS)
    for section in sections:
        _check_limits(section)
        name = f"{competition.name} · {section.name}"
        if section.pk is None:
            event = Event(name=name, track=competition.track, applicant=competition.organiser, **details)
            event.pseudonymous |= competition.sections.filter(event__pseudonymous=True).exists()
            section.competition, section.event = competition, events.apply_for_event(actor, event, arbiters)
        elif section.event.sanction not in Event.ENDED and (changed or section.event.name != name):
            own = {"name": name, **{field: details[field] for field in changed if field in details}}
            _change_section(actor, section, own, arbiters if "arbiters" in changed else None)
        audit.save(actor, gettext_noop("Saved a section"), section, SECTION_FIELDS)
    if details.get("pseudonymous"):
        follow_promise(actor, sections[0].event)
    return competition


def _check_limits(section: Section) -> None:
    if section.levels[0] > section.levels[1]:
        raise RefusalError(_("In the section %s, the lowest grade is above the highest.") % section.name)
    if section.born_from and section.born_until and section.born_from > section.born_until:
        raise RefusalError(_("In the section %s, the two birth dates are the wrong way round.") % section.name)


def _change_section(
    actor: User, section: Section, details: Mapping[str, Any], arbiters: Sequence[Arbiter] | None
) -> None:
    section.event.refresh_from_db()
    event = latest_report(section.event).stated_event
    for field, value in details.items():
        setattr(event, field, value)
    if event.first_day > event.last_day:
        raise RefusalError(_("The last day is before the first."))
    if event.is_unrated and event.title_level:
        raise RefusalError(_("An unrated event can be neither a title event nor an open one."))
    events.change_event(actor, event, event.arbiters if arbiters is None else arbiters, "")
    section.event.refresh_from_db()


def follow_promise(actor: User, event: Event) -> None:
    """Aliases are promised for the whole of a competition, or for none of it."""
    whole = Section.objects.filter(competition__sections__event=event, event__pseudonymous=False)
    for section in whole.select_related("event"):
        events.promise_aliases(actor, section.event)


@transaction.atomic
def call_off(actor: User, section: Section, reason: str) -> None:
    """Its entrants are told, and are free to enter another section."""
    require_organiser(actor, section.competition)
    site.lock()
    events.call_off(actor, section.event, reason)


def follow_life(actor: User, event: Event) -> None:
    if event.sanction == Event.Sanction.CALLED_OFF:
        _tell_entrants(event, gettext_noop("%(event)s is called off: %(reason)s"), reason=event.sanction_reason)
    elif event.sanction == Event.Sanction.REFUSED:
        _tell_entrants(event, gettext_noop("%(event)s has lost its sanction, and will not be rated."))
    elif event.sanction == Event.Sanction.GRANTED and not was_ever_approved(event):
        _tell_entrants(event, gettext_noop("%(event)s is on again, and your entry stands."))


def follow_rescheduling(actor: User, event: Event) -> None:
    days = " – ".join(dict.fromkeys([str(event.first_day), str(event.last_day)]))
    _tell_entrants(
        event, gettext_noop("%(event)s has moved. It is now: %(when)s %(place)s"), when=days, place=event.place
    )


def _tell_entrants(event: Event, message: str, **arguments: str) -> None:
    if section := Section.objects.filter(event=event).select_related("competition").first():
        players = survivors(filter(None, section.entries.values_list("player", flat=True))).values()
        entered = User.objects.filter(claims__state="confirmed", claims__player__in=list(players))
        leaders = Q(roles__club__in=section.entries.values("club")) | Q(
            roles__unit__in=section.entries.values("squad_unit")
        )
        notify(
            [*entered, *User.objects.filter(leaders)],
            message,
            section.competition.get_absolute_url(),
            event=event.name,
            **arguments,
        )


@transaction.atomic
def set_trust(actor: User, organiser: User, trusted: bool) -> None:
    require(actor, Can.REVIEW_REPORTS)
    if organiser == actor:
        raise RefusalError(_("Nobody approves their own report. Ask another officer."))
    if trusted:
        Trust.objects.get_or_create(user=organiser)
        audit.record(actor, gettext_noop("Trusted an organiser"), organiser)
    else:
        Trust.objects.filter(user=organiser).delete()
        audit.record(actor, gettext_noop("Stopped trusting an organiser"), organiser)


def approve_if_trusted(actor: User, report: Report) -> None:
    """It runs as a report is sent. A later version, and an event that its organiser played in, always go to staff."""
    if report.number > 1 or actor.pk != report.event.applicant_id or not Trust.objects.filter(user=actor).exists():
        return
    assessment, own = assess(report), players_of(actor)
    is_clean = not assessment.errors and all(finding.code in HARMLESS for finding in assessment.warnings)
    if is_clean and not any(match.player in own for match in assessment.matches.values()):
        approval.approve(operator(), report, assessment.checksum, _("A trusted organiser's report, with no warning."))
