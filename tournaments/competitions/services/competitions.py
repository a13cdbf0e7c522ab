from collections.abc import Mapping, Sequence
from datetime import datetime, time
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs.notices import notify
from federation.register.models import Arbiter
from federation.register.queries.titles import titles_by_code
from federation.site import services as site
from federation.site.permissions import Can, can, operator, require, those_who_can
from ratings.pools.queries.players import players_of
from tournaments.competitions.models import Competition, Section, Trust
from tournaments.competitions.queries import accounts_following, sections_on
from tournaments.competitions.signals import fee_changed, sections_saved
from tournaments.events.models import ArbiterPost, Event, Report
from tournaments.events.permissions import events_kept_by, is_arbiter, may_apply
from tournaments.events.queries import latest_report, was_ever_approved
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval

MAX_NAME = 200
COMPETITION_FIELDS = (
    "name",
    "entries_open_at",
    "entries_close_at",
    "notes",
    "regulations",
    "schedule",
    "attachment_name",
)
SECTION_FIELDS = ("name", "lowest", "highest", "places", "fee", "sex", "born_from", "born_until")
# Ranks play no part in an open rating.
HARMLESS = {"ranks_computed", "team_ranks_computed"}


def runs(user: User, competition: Competition) -> bool:
    """Its organiser, its chief arbiter and staff run it, and so does its host unit where it needs an approval."""
    if can(user, Can.REVIEW_REPORTS) or (competition.organiser_id == user.pk and may_apply(user, competition.track)):
        return True
    if competition.pk is None or not (is_arbiter(user) or user.unit_ids):
        return False
    chiefs = (
        ArbiterPost.objects.filter(position=0, arbiter__user=user) if is_arbiter(user) else ArbiterPost.objects.none()
    )
    hosts = () if competition.is_open else user.unit_ids
    return competition.sections.filter(Q(event__in=chiefs.values("event")) | Q(event__host__in=hosts)).exists()


def organises(user: User, competition: Competition) -> bool:
    """Money and phone numbers are for its organiser, the officers of a unit that hosts it, and staff."""
    return can(user, Can.REVIEW_REPORTS) or is_organiser(user, competition)


def is_organiser(user: User, competition: Competition) -> bool:
    """Only they see sensitive answers."""
    if competition.organiser_id == user.pk:
        return can(user, Can.REVIEW_REPORTS) or may_apply(user, competition.track)
    hosts = () if competition.is_open else user.unit_ids
    return bool(hosts) and competition.sections.filter(event__host__in=hosts).exists()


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
    *,
    own_details: Sequence[Mapping[str, Any]] = (),
    removed: Sequence[Section] = (),
    level: str | None = None,
) -> Competition:
    """`details` are an event's fields. A new section takes them all, and an existing one those named in `changed`.

    Each section also takes its `own_details`. `level` is for the rankings, where staff hold a new competition.
    """
    if competition.pk is None:
        competition.organiser = actor
    require_organiser(actor, competition)
    if details.get("grades_up_to"):
        require(actor, Can.REVIEW_REPORTS)
    site.lock()
    stored = list(sections_on(competition)) if competition.pk else []
    old_names = {each.pk: _event_name(each.competition, each, len(stored)) for each in stored}
    old_fees = {each.pk: each.fee for each in stored}
    given = [each for each in sections if each.pk is None or each.pk in old_names]
    on = [*given, *(each for each in stored if each not in (*given, *removed))]
    _check_names(on)
    audit.save(actor, gettext_noop("Saved a competition"), competition, COMPETITION_FIELDS)
    for section in removed:
        if section.pk in old_names:
            _remove(actor, section)
    own = {id(section): values for section, values in zip(sections, own_details, strict=False)}
    for section in on:
        _check_limits(section)
        values = dict(own.get(id(section), {}))
        if (name := _event_name(competition, section, len(on))) != old_names.get(section.pk):
            values["name"] = name
        if len(name) > MAX_NAME:
            raise RefusalError(_("The name is too long: %s") % name)
        if section.pk is None:
            _add_section(actor, competition, section, {**details, **values}, arbiters, level)
        elif changed or values:
            shared = {field: details[field] for field in changed if field in details}
            _change_section(actor, section, shared | values, arbiters if "arbiters" in changed else None)
        audit.save(actor, gettext_noop("Saved a section"), section, SECTION_FIELDS)
        if section.fee != old_fees.get(section.pk, section.fee):
            fee_changed.send(Section, actor=actor, section=section)
    if details.get("pseudonymous"):
        follow_promise(actor, on[0].event)
    sections_saved.send(Competition, competition=competition)
    return competition


def _event_name(competition: Competition, section: Section, sections: int) -> str:
    return f"{competition.name} · {section.name}" if sections > 1 else competition.name


def _check_names(sections: Sequence[Section]) -> None:
    if not sections:
        raise RefusalError(_("Name at least one section."))
    if len(sections) > 1 and not all(section.name for section in sections):
        raise RefusalError(_("Give each section a name."))
    if len({name_key(section.name) for section in sections}) < len(sections):
        raise RefusalError(_("Two sections have the same name."))


def _add_section(
    actor: User,
    competition: Competition,
    section: Section,
    details: Mapping[str, Any],
    arbiters: Sequence[Arbiter],
    level: str | None,
) -> None:
    """Staff need no second step to approve their own holding, unless the other sections still await a decision."""
    others = [each.event for each in sections_on(competition)]
    event = Event(**{"track": competition.track, "applicant": competition.organiser, **details})
    event.pseudonymous |= competition.sections.filter(event__pseudonymous=True).exists()
    event.grades_up_to = others[0].grades_up_to if others else event.grades_up_to
    section.competition, section.event = competition, events.create_event(actor, event, arbiters)
    is_decided = all(each.sanction == Event.Sanction.GRANTED for each in others)
    if not event.is_self_run and is_decided and can(actor, Can.REVIEW_REPORTS):
        events.decide_sanction(actor, event, True, "", asian_approved=True, level=level)


def _remove(actor: User, section: Section) -> None:
    """The section is called off, so that it can be brought back. With no entries, it leaves the public page."""
    if section.entries.exists():
        raise RefusalError(_("Players have entered %s. Call it off instead, so that they are told why.") % section)
    call_off(actor, section, _("Removed from the competition."))


def wrap(event: Event) -> None:
    """An event that a command or an import made becomes a competition that takes no entries on the site."""
    began = datetime.combine(event.first_day, time(), timezone.get_default_timezone())
    competition = Competition.objects.create(
        name=event.name, organiser=event.applicant, is_open=event.is_self_run, announced_at=min(timezone.now(), began)
    )
    Section.objects.create(competition=competition, event=event, highest=titles_by_code()["grandmaster"])


def follow_renaming(event: Event, old_name: str) -> None:
    """A competition's only section bears its very name, until a second one is added."""
    if not event.name.startswith(f"{old_name} · "):
        Competition.objects.filter(sections__event=event, name=old_name).update(name=event.name)


def ask_for_ceiling(event: Event, competition: Competition) -> None:
    message = gettext_noop("%(event)s is to be a grade competition. Set the highest grade that it may award.")
    notify(those_who_can(Can.REVIEW_REPORTS), message, event.desk_url, event=competition.name)


def _check_limits(section: Section) -> None:
    is_new_limit = section.pk and section.places and audit.changes(section, ["places"])
    if is_new_limit and (entered := section.entries.count()) > (section.places or 0):
        message = _("%(section)s already has %(entered)s entries, so it can't have fewer places.")
        raise RefusalError(message % {"section": section, "entered": entered})
    if section.levels[0] > section.levels[1]:
        raise RefusalError(_("The lowest grade is above the highest. %s") % section.name)
    if section.born_from and section.born_until and section.born_from > section.born_until:
        raise RefusalError(_("The two birth dates are the wrong way round. %s") % section.name)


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
    is_applied_for = section.event.sanction == Event.Sanction.APPLIED
    (events.withdraw_application if is_applied_for else events.call_off)(actor, section.event, reason)


def follow_life(actor: User, event: Event) -> None:
    if event.sanction == Event.Sanction.CALLED_OFF:
        _tell_entrants(event, gettext_noop("%(event)s is called off: %(reason)s"), reason=event.sanction_reason)
    elif event.sanction == Event.Sanction.REFUSED:
        _tell_entrants(event, gettext_noop("%(event)s has lost its approval to hold, and will not be rated."))
    elif event.sanction == Event.Sanction.GRANTED and not was_ever_approved(event):
        _tell_entrants(event, gettext_noop("%(event)s is on again, and your entry stands."))


def follow_rescheduling(actor: User, event: Event) -> None:
    days = " – ".join(dict.fromkeys([str(event.first_day), str(event.last_day)]))
    _tell_entrants(
        event, gettext_noop("%(event)s has moved. It is now: %(when)s %(place)s"), when=days, place=event.place
    )


def _tell_entrants(event: Event, message: str, **arguments: str) -> None:
    if section := Section.objects.filter(event=event).select_related("competition").first():
        notify(
            accounts_following(section.entries.all()),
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
