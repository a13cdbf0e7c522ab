"""A round is paired, changed by hand, published, and perhaps taken back."""

from collections.abc import Callable, Iterator, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from ratings.national.engine.records import System
from tournaments.competitions.models import Section
from tournaments.crosstable.draft import MAX_ROUNDS
from tournaments.pairing.records import UnpairableError
from tournaments.rounds import hall_tables, pairings
from tournaments.rounds.models import Board, Play, Round
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import sections


def obstacle_to_pairing(sheet: Scoresheet) -> str:
    if sheet.play.is_from_files:
        return _("Another program does the pairing. Upload its file.")
    if not sheet.starters:
        return _("Draw the start numbers first.")
    if sheet.next_round > min(sheet.planned_rounds or MAX_ROUNDS, MAX_ROUNDS):
        return _("All the planned rounds are paired.")
    if sheet.play.pairs_as is not System.ROUND_ROBIN and sheet.pending():
        return _("Enter every result first.")
    if sheet.play.system is System.KNOCKOUT and sheet.rounds and pairings.level_tables(sheet, sheet.rounds[-1]):
        return _("A match is level. Add a playoff game to it.")
    return ""


@transaction.atomic
def pair(actor: User, section: Section, number: int, allow_repeats: bool = False) -> Round:
    """Nobody sees it until it is published. `number` is the round that the arbiter's page offered."""
    play = sections.begin(actor, section)
    sheet = Scoresheet(play)
    if number != sheet.next_round:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    if why := obstacle_to_pairing(sheet):
        raise RefusalError(why)
    if sheet.proposed:
        return sheet.proposed
    if number == 1:
        play.empty_seats = []
    try:
        tables = [pair and list(pair) for pair in pairings.next_pairs(sheet, allow_repeats)]
    except UnpairableError:
        raise RefusalError(_("The round can't be paired without repeating an opponent or a bye.")) from None
    proposed = Round.objects.create(play=play, number=number, tables=tables, as_paired=tables)
    audit.record(actor, gettext_noop("Paired a round"), proposed)
    sections.end(actor, play)
    return proposed


def _proposed(actor: User, section: Section, seen: str) -> tuple[Play, Round]:
    play = sections.begin(actor, section)
    round = play.rounds.filter(is_published=False).first()
    if round is None or seen != round.checksum:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    return play, round


def _by_hand(actor: User, section: Section, seen: str, change: Callable[[list[int | None]], list[int | None]]) -> None:
    play, round = _proposed(actor, section, seen)
    round.tables = [table and change(table) for table in round.tables]
    round.save()
    audit.record(actor, gettext_noop("Changed a round by hand"), round)
    sections.end(actor, play)


@transaction.atomic
def swap_players(actor: User, section: Section, seen: str, one: int, other: int) -> None:
    """Each takes the other's seat."""
    _play, round = _proposed(actor, section, seen)
    if one == other or not {one, other} <= {no for pair in round.pairs for no in pair}:
        raise RefusalError(_("Choose two different players of this round."))
    seats: dict[int | None, int] = {one: other, other: one}
    _by_hand(actor, section, seen, lambda table: [seats.get(no, no) for no in table])


@transaction.atomic
def swap_colours(actor: User, section: Section, seen: str, red: int) -> None:
    _by_hand(actor, section, seen, lambda table: table[::-1] if table[0] == red and table[1] else table)


@transaction.atomic
def discard(actor: User, section: Section, seen: str) -> None:
    play, round = _proposed(actor, section, seen)
    audit.record(actor, gettext_noop("Discarded a round's pairing"), round)
    sections.end(actor, play, outdates_pairing=True)


@transaction.atomic
def publish(actor: User, section: Section, seen: str) -> Round:
    play, round = _proposed(actor, section, seen)
    sheet = Scoresheet(play)
    boards = list(pairings.boards_of(sheet, round))
    for board in boards:
        _restore_result(play, board)
    Board.objects.bulk_create([*boards, *_restored_playoffs(play, boards)])
    play.is_ended = False
    sections.lock_hall(play)
    hall_tables.seat(play, round)
    round.is_published, round.published_at = True, timezone.now()
    round.save()
    broken = [finding.key for finding in pairings.warnings_of(sheet, round)]
    audit.record(actor, gettext_noop("Published a round"), round, broken=broken)
    sections.end(actor, play)
    return round


@transaction.atomic
def undo(actor: User, section: Section, seen: int, reason: str) -> None:
    """The last round becomes a proposal again. It keeps its results, for the boards that are published unchanged."""
    play = sections.begin(actor, section)
    sheet = Scoresheet(play)
    if not sheet.rounds or seen != play.version:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    round = sheet.rounds[-1]
    play.rounds.filter(is_published=False).delete()
    entered = {_key(board): [board.outcome, board.red_fouls, board.black_fouls] for board in sheet.boards[round.number]}
    play.set_aside |= {key: values for key, values in entered.items() if any(values)}
    audit.record(actor, gettext_noop("Undid a round"), round, reason, entered=entered)
    round.boards.all().delete()
    play.is_ended = False
    round.is_published = False
    round.save()
    sections.end(actor, play, outdates_pairing=play.is_from_files)


def _restore_result(play: Play, board: Board) -> None:
    if (entered := play.set_aside.pop(_key(board), None)) and not board.outcome:
        board.outcome, board.red_fouls, board.black_fouls = entered


def _restored_playoffs(play: Play, boards: Sequence[Board]) -> Iterator[Board]:
    """Playoff games come back with the games that left their match level."""
    for last in {board.table: board for board in boards}.values():
        while last.black and last.outcome:
            seats = {"red": last.black, "black": last.red, "game": last.game + 1}
            last = Board(round=last.round, table=last.table, is_playoff=True, **seats)
            if _key(last) in play.set_aside:
                _restore_result(play, last)
                yield last


def _key(board: Board) -> str:
    return f"{board.round.number}:{board.red_id}:{board.black_id}:{board.game if board.is_playoff else ''}"
