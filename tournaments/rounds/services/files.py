"""This module is for those who pair in another program: its file goes into the draft as any does, and the draft
into the rounds."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from federation.core.models import User
from tournaments.checks.consistency import check_consistency
from tournaments.competitions.models import Section
from tournaments.competitions.queries import entry_list
from tournaments.crosstable.cells import Result, Side, read_cell
from tournaments.crosstable.draft import Draft
from tournaments.events.queries import latest_report
from tournaments.reports.matching import MAX_NAME, match_rows
from tournaments.rounds.models import Board, Play, Round, Starter
from tournaments.rounds.scoresheet import RESULTS
from tournaments.rounds.services import sections

MOST = Decimal(999)  # what a starter's columns hold
OUTCOMES = {results: outcome for outcome, results in RESULTS.items()}
ALONE = {results[0]: outcome for outcome, results in reversed(RESULTS.items())}


@transaction.atomic
def publish_draft(actor: User, section: Section, seen: int) -> None:
    """It replaces the rounds that an earlier file gave. Pairings without results are published too."""
    play = sections.begin(actor, section)
    if not play.is_from_files and play.rounds.filter(is_published=True).exists():
        raise RefusalError(_("This section is paired here. Undo its rounds before you publish a file's."))
    report = latest_report(section.event)
    if seen != report.edits:
        raise RefusalError(_("Someone changed the draft while this page was open. Look at it again."))
    draft = report.draft
    if errors := [each for each in errors_in(check_consistency(draft)) if each.code != "missing_result"]:
        raise RefusalError(_("The report has errors. Fix them first."), errors)
    last = max((round for row in draft.rows for round, cell in enumerate(row.cells, 1) if cell), default=0)
    if not last:
        raise RefusalError(_("The draft has no pairings yet. Upload the program's file first."))
    play.rounds.all().delete()
    play.starters.all().delete()
    play.is_from_files, play.fills_report, play.scoring = True, False, draft.scoring
    play.empty_seats = []
    starters = {starter.no: starter for starter in Starter.objects.bulk_create(_starters(play, draft))}
    for number in range(1, last + 1):
        _add_round(play, draft, number, starters)
    audit.record(actor, gettext_noop("Published the rounds of a file"), play, rounds=last)
    sections.end(actor, play)


def _starters(play: Play, draft: Draft) -> Iterator[Starter]:
    entries = {player.pk: entry for entry, player, _verdict in entry_list(play.section) if player.pk}
    teams = list(dict.fromkeys(row.team for row in draft.rows if row.team)) if play.is_for_teams else []
    for match in match_rows(draft.rows).values():
        row, entry = match.row, entries.get(match.key)
        starter = Starter(
            play=play, no=row.no, player=match.player, name=row.name[:MAX_NAME], unit=match.unit[:MAX_NAME]
        )
        starter.public_id = match.player.public_id if match.player else ""
        starter.adjustment, starter.board = row.adjustment.min(MOST).max(-MOST), row.board and min(row.board, int(MOST))
        starter.stated_rank = row.rank
        if entry:
            starter.club, starter.alias = str(entry.club or ""), entry.alias
        if row.team in teams:
            starter.team, starter.team_no = row.team[:MAX_NAME], teams.index(row.team) + 1
        yield starter


def _games(draft: Draft, number: int) -> Iterator[tuple[int, Side, Side | None]]:
    """It returns each once, from Red's side where the colours are known."""
    cells = {row.no: read_cell(row.cell(number)) or () for row in draft.rows}
    for no, sides in cells.items():
        met: Counter[int] = Counter()
        for side in sides:
            if side.opponent is None:
                yield no, side, None
            elif side.opponent > no:
                theirs = [each for each in cells[side.opponent] if each.opponent == no][met[side.opponent]]
                met[side.opponent] += 1
                is_black = side.colour == "b" or theirs.colour == "r"
                yield (side.opponent, theirs, side) if is_black else (no, side, theirs)


def _add_round(play: Play, draft: Draft, number: int, starters: Mapping[int, Starter]) -> None:
    """The file's board numbers are not kept, so the tables follow the start numbers."""
    round = Round(play=play, number=number, is_published=True, as_paired=[])
    tables: dict[frozenset[int], list[Board]] = {}
    for no, own, theirs in sorted(_games(draft, number), key=lambda game: game[2] is None):
        red, black = starters[no], starters.get(own.opponent or 0)
        outcome = OUTCOMES[own.result, theirs.result] if theirs else ALONE.get(own.result, ALONE[Result.WIN])
        board = Board(round=round, red=red, black=black, outcome=outcome, is_playoff=own.playoff)
        board.colours_known = bool(own.colour or (theirs and theirs.colour))
        sides = frozenset((each.team_no if play.is_for_teams else each.no) or 0 for each in (red, black) if each)
        # A board that was won against an empty chair belongs to its team's match.
        tables.setdefault(next((known for known in tables if sides < known), sides), []).append(board)
    round.tables = [_pair_of(play, boards[0]) for boards in tables.values()]
    round.save()
    for table, boards in enumerate(tables.values(), 1):
        for game, board in enumerate(boards, 1):
            board.round, board.table, board.game = round, table, game
    Board.objects.bulk_create(board for boards in tables.values() for board in boards)


def _pair_of(play: Play, board: Board) -> list[int | None] | None:
    if not play.is_for_teams:
        return [board.red.no, board.black.no if board.black else None]
    return [board.red.team_no, board.black.team_no if board.black else None] if board.red.team_no else None
