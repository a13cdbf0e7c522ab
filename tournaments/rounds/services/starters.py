"""Start numbers come from the draw and from late entries. A player may withdraw, or sit rounds out."""

from collections.abc import Sequence
from enum import StrEnum
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import tidy
from ratings.national.engine.records import System
from tournaments.competitions.models import Entry, Section
from tournaments.competitions.queries import all_entries, entry_list
from tournaments.competitions.services.entries import as_row
from tournaments.competitions.services.gate import EntryGate, require_not_barred
from tournaments.competitions.signals import absent_entries, start_numbers
from tournaments.pairing.tables import round_robin
from tournaments.rounds import hall_tables, pairings
from tournaments.rounds.models import Board, Play, Starter
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import sections

CHANGED_BY_HAND = ("is_withdrawn", "sits_out", "adjustment", "lot", "team_lot", "note", "board", "name")


class Order(StrEnum):
    LOT = "lot"
    RATING = "rating"
    ENTRY = "entry"


@transaction.atomic
def draw_numbers(actor: User, section: Section, order: Order, checked_in_only: bool) -> None:
    """It can be done again until a round is published."""
    play = sections.begin(actor, section)
    if play.rounds.filter(is_published=True).exists():
        raise RefusalError(_("The start numbers stand once a round is published."))
    if order is Order.RATING and section.event.pseudonymous:
        raise RefusalError(_("Numbers by rating would tell who is behind an alias. Draw lots."))
    entered = [
        row for row in entry_list(section) if (row[0].checked_in or not checked_in_only) and not row[2].is_barred
    ]
    ratings = {entry: verdict.rating for entry, _player, verdict in entered}
    sides: dict[object, list[Entry]] = {}
    for entry in sorted(ratings, key=lambda entry: entry.pk):
        sides.setdefault(_team_of(entry) if play.is_for_teams else entry.pk, []).append(entry)
    if len(sides) < 2:
        raise RefusalError(_("A round needs at least two players."))
    drawn = list(sides.values())
    if order is Order.LOT:
        SystemRandom().shuffle(drawn)
    elif order is Order.RATING:
        drawn.sort(key=lambda side: -sum(ratings[entry] for entry in side[: play.boards]))
    play.starters.all().delete()
    play.is_from_files, play.empty_seats, play.hall_tables = False, [], []
    _add(play, [entry for side in drawn for entry in side])
    audit.record(actor, gettext_noop("Drew the start numbers"), play, count=len(ratings))
    sections.end(actor, play, outdates_pairing=True)


def _team_of(entry: Entry) -> str:
    return entry.team or str(entry.club or entry.person.unit)


def _add(play: Play, entries: Sequence[Entry]) -> None:
    starters = list(play.starters.all())
    known = len(starters)
    for entry in entries:
        row = as_row(entry, max([0, *(each.no for each in starters[-1:]), *play.empty_seats]) + 1)
        starter = Starter(play=play, no=row.no, entry=entry, player=entry.person if entry.player else None)
        starter.name, starter.public_id, starter.unit, starter.club = row.name, row.id, row.unit, str(entry.club or "")
        starter.identity, starter.sex, starter.note, starter.alias = row.identity, row.sex, row.note, entry.alias
        if play.is_for_teams:
            mates = [each for each in starters if each.team == _team_of(entry)]
            starter.team, starter.board = _team_of(entry), max((each.board or 0 for each in mates), default=0) + 1
            starter.team_no = (
                mates[0].team_no
                if mates
                else max([0, *(each.team_no or 0 for each in starters), *play.empty_seats]) + 1
            )
        starters.append(starter)
    Starter.objects.bulk_create(starters[known:])


@start_numbers.register()
def numbers_of_entries(section: Section) -> dict[int, int]:
    return {entry: no for entry, no in Starter.objects.filter(play=section.pk).values_list("entry", "no") if entry}


@absent_entries.register()
def entries_not_playing(section: Section) -> set[int]:
    starters = Starter.objects.filter(play=section.pk, entry__isnull=False)
    if not starters.exists():
        return set()
    games = Board.objects.filter(round__play=section.pk, black__isnull=False, outcome__in=Board.PLAYED)
    gone = starters.filter(is_withdrawn=True).exclude(pk__in=games.values("red")).exclude(pk__in=games.values("black"))
    playing = starters.exclude(pk__in=gone).values("entry")
    return set(section.entries.exclude(pk__in=playing).values_list("pk", flat=True))


def without_a_number(play: Play) -> list[Entry]:
    drawn = Starter.objects.filter(play=play.pk, entry__isnull=False).values("entry")
    return list(all_entries().filter(section=play.section).exclude(pk__in=drawn))


@transaction.atomic
def add_late(actor: User, entry: Entry) -> None:
    """The player gets the next number. In a Swiss the rounds missed give nothing; in a round robin they are made up."""
    play = sections.begin(actor, entry.section)
    sheet = Scoresheet(play)
    if entry not in without_a_number(play) or not sheet.starters or play.is_from_files:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    require_not_barred(entry.section, entry.person)
    is_a_new_side = not (play.is_for_teams and _team_of(entry) in sheet.names.values())
    takes_the_rest = play.pairs_as is System.ROUND_ROBIN and len(sheet.seats) % 2
    if sheet.rounds and is_a_new_side and play.pairs_as is not System.SWISS and not takes_the_rest:
        raise RefusalError(_("The tables of this system have no place left. Undo the rounds to add a player."))
    _add(play, [entry])
    if is_a_new_side and takes_the_rest:
        _add_missed_games(Scoresheet(play))
    audit.record(actor, gettext_noop("Added a late entry"), play, player=str(entry.person))
    sections.end(actor, play, outdates_pairing=True)


def _add_missed_games(sheet: Scoresheet) -> None:
    """The late entry meets whoever rested in each published round."""
    late, planned = sheet.seats[-1], round_robin(sheet.seats, sheet.play.event.double)
    sections.lock_hall(sheet.play)
    for round in sheet.rounds:
        pair = next(pair for pair in planned[round.number - 1] if late in pair)
        if not set(pair) <= sheet.names.keys():
            continue
        if set(pair) & {no for table in round.pairs for no in table}:
            raise RefusalError(_("The tables of this system have no place left. Undo the rounds to add a player."))
        round.tables, round.as_paired = [*round.tables, list(pair)], [*round.as_paired, list(pair)]
        hall_tables.seat(sheet.play, round)
        round.save()
        boards = list(pairings.boards_of(sheet, round, from_table=len(round.tables)))
        for board in boards:
            board.is_postponed = round.number < sheet.current_round or not sheet.pending(round.number)
        Board.objects.bulk_create(boards)


@transaction.atomic
def save_starter(actor: User, starter: Starter) -> None:
    """Rounds that are published stay as they are."""
    play = sections.begin(actor, starter.play.section)
    if play.is_from_files or not play.starters.filter(pk=starter.pk).exists():
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    if (starter.adjustment or starter.lot or starter.team_lot) and not starter.note.strip():
        raise RefusalError(_("Give the reason in the note."))
    changed = audit.changes(starter, CHANGED_BY_HAND)
    if "name" in changed:
        _rename(actor, starter)
    if "team_lot" in changed:
        play.starters.filter(team_no=starter.team_no).exclude(pk=starter.pk).update(team_lot=None)  # A team has one.
    audit.save(actor, gettext_noop("Changed a player's part in a section"), starter, CHANGED_BY_HAND)
    sections.end(actor, play, outdates_pairing=bool(changed.keys() & {"is_withdrawn", "sits_out"}))


def _rename(actor: User, starter: Starter) -> None:
    """The entry follows, since approval finds a newcomer's birth date and club by its name."""
    starter.name = tidy(starter.name)
    if not (starter.name and Entry.objects.filter(pk=starter.entry_id or 0, player=None).update(name=starter.name)):
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    corrected = Entry.objects.get(pk=starter.entry_id or 0)
    EntryGate(actor, corrected.competition, ()).refuse_same_newcomer(corrected, is_another=True)
