"""Every change to a section's rounds calls `begin` and `end`."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from ratings.national.engine.records import System
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event, Report
from tournaments.events.permissions import standing
from tournaments.events.queries import latest_report, was_ever_approved
from tournaments.events.services import events
from tournaments.reports.services import drafts
from tournaments.reports.signals import result_pages
from tournaments.rounds import pairings
from tournaments.rounds.models import Board, Play
from tournaments.rounds.scoresheet import Scoresheet

SETTINGS = (
    *("scoring", "first_round", "rounds_apart", "tie_breaks", "bye_counts_lowest", "games", "boards"),
    *("plays_for_third", "annuls_early_leavers", "first_table"),
)
FIXED_BY_A_ROUND = ("teams_play_all",)


def play_of(section: Section) -> Play:
    """The result is unsaved until something is done to it."""
    play = Play.objects.filter(section=section).first() or Play()
    play.section = section
    return play


def obstacle(event: Event) -> str:
    if event.sanction != Event.Sanction.GRANTED:
        return str(event.not_now())
    if latest_report(event).state != Report.State.DRAFT:
        return _("The report is signed, so the rounds stand. To change them, make it a draft again.")
    return ""


def begin(actor: User, section: Section) -> Play:
    """It locks the section, for the moment that one change takes."""
    if not standing(actor, section.event).edits:
        raise PermissionDenied
    events.lock(section.event)
    section.event.refresh_from_db()
    if why := obstacle(section.event):
        raise RefusalError(why)
    play = play_of(section)
    if play._state.adding:
        play.save()
    latest_report(section.event).authors.add(actor)
    return play


def lock_hall(play: Play) -> None:
    """Two sections must not take the same tables. This lock comes after the event's."""
    Competition.objects.select_for_update(no_key=True).get(pk=play.section.competition_id)


def is_over(sheet: Scoresheet) -> bool:
    if sheet.play.is_ended:
        return not sheet.pending()
    if not sheet.planned_rounds or len(sheet.rounds) < sheet.planned_rounds or sheet.pending():
        return False
    is_level = sheet.play.system is System.KNOCKOUT and pairings.level_tables(sheet, sheet.rounds[-1])
    return not is_level or sheet.play.is_from_files


def end(actor: User, play: Play, outdates_pairing: bool = False) -> None:
    """A round that is not yet published goes with the facts that it was paired from."""
    if outdates_pairing:
        play.rounds.filter(is_published=False).delete()
    play.version += 1
    is_under_way = Board.objects.filter(round__play=play, outcome="").exists()
    if not play.is_from_files and (play.fills_report or not is_under_way):
        sheet = Scoresheet(play)
        play.fills_report |= is_over(sheet)
        if play.fills_report:
            drafts.fill_from_rounds(actor, play.event, sheet.ranked_draft)
    play.save()


@transaction.atomic
def save_settings(actor: User, changed: Play) -> bool:
    """It says whether the change has discarded a pairing that was not yet published."""
    play = begin(actor, changed.section)
    if play.rounds.filter(is_published=True).exists() and audit.between(play, changed, FIXED_BY_A_ROUND):
        raise RefusalError(_("The system can't change once a round is published. Undo the rounds first."))
    differences = audit.between(play, changed, (*SETTINGS, *FIXED_BY_A_ROUND))
    proposed = play.rounds.filter(is_published=False).first()
    is_outdated = proposed is not None and _pairs_by(play, proposed.number) != _pairs_by(changed, proposed.number)
    if proposed and is_outdated and proposed.tables != proposed.as_paired:
        raise RefusalError(_("This would discard a pairing that was changed by hand. Discard it yourself first."))
    for name in differences:
        setattr(play, name, getattr(changed, name))
    differences.pop("tie_breaks", None)
    audit.record(actor, gettext_noop("Set how a section is played"), play, **differences, order=play.tie_breaks)
    end(actor, play, outdates_pairing=is_outdated)
    return is_outdated


def _pairs_by(play: Play, round: int) -> tuple[object, ...]:
    """These settings decide how that round is paired."""
    if play.pairs_as is System.SWISS:
        return play.teams_play_all, round == 1 and play.first_round, round <= play.rounds_apart
    return play.teams_play_all, play.plays_for_third and round == Scoresheet(play).planned_rounds


def follow_details(before: Event, after: Event) -> None:
    """Rounds that were paired here fix the system, and the fewest rounds. The caller holds the event's lock."""
    play = Play.objects.filter(section__event=before.pk, is_from_files=False).first()
    if play is None or not audit.between(before, after, ("system", "double", "rounds")):
        return
    published = play.rounds.filter(is_published=True).count()
    is_another_system = before.system != after.system or (
        before.double != after.double and play.pairs_as is System.ROUND_ROBIN
    )
    if published and is_another_system:
        raise RefusalError(_("The system can't change once a round is published. Undo the rounds first."))
    most = after.rounds if after.rounds != before.rounds and play.pairs_as is System.SWISS else None
    if most and most < published:
        raise RefusalError(_("Round %s is already published. Undo it before you plan fewer rounds.") % published)
    if is_another_system or most == published:
        play.rounds.filter(is_published=False).delete()
    if (before.system == System.TEAM) != (after.system == System.TEAM):
        play.starters.all().delete()  # Teams and players are numbered differently, so the draw must be made again.
    Play.objects.filter(pk=play.pk).update(version=F("version") + 1)


def not_begun_beside(actor: User, play: Play) -> list[Section]:
    """It returns the competition's other sections of the same system, in which no round is paired and which
    `actor` may set."""
    others = Section.objects.filter(competition=play.section.competition, event__system=play.event.system).exclude(
        pk=play.pk
    )
    idle = others.exclude(play__rounds__isnull=False).select_related("event")
    return [each for each in idle if standing(actor, each.event).edits and not obstacle(each.event)]


@transaction.atomic
def share_settings(actor: User, play: Play) -> list[Section]:
    sections = not_begun_beside(actor, play)
    for section in sections:
        shared = {name: getattr(play, name) for name in (*SETTINGS, *FIXED_BY_A_ROUND)}
        save_settings(actor, Play(section=section, **shared | {"first_table": play_of(section).first_table}))
    return sections


@transaction.atomic
def finish(actor: User, section: Section) -> None:
    """It is for an event that ends before its planned rounds, or that never said how many they are."""
    play = begin(actor, section)
    sheet = Scoresheet(play)
    if not sheet.rounds or sheet.pending():
        raise RefusalError(_("Enter every result first."))
    play.fills_report = play.is_ended = True
    audit.record(actor, gettext_noop("Ended a section's rounds"), play)
    end(actor, play, outdates_pairing=True)


@result_pages.register()
def page_of_boards(event: Event) -> str:
    """The rounds write the draft's results until a report is approved. A correction is made in the grid."""
    play = Play.objects.filter(section__event=event, is_from_files=False, rounds__is_published=True).first()
    return play.desk_url if play and not was_ever_approved(event) else ""
