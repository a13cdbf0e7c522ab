"""This module is for those who pair in another program: its file goes into the draft as any does, and the draft
into the rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from federation.core.models import User
from federation.core.names import name_key, unit_key
from tournaments.checks.consistency import check_consistency
from tournaments.competitions.models import Entry, Section
from tournaments.competitions.queries import all_entries
from tournaments.competitions.services.entries import as_row
from tournaments.crosstable.cells import Result, Side, read_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.reports.matching import MAX_NAME, Match, match_rows
from tournaments.reports.signals import row_completions
from tournaments.rounds.models import Board, Play, Round, Starter
from tournaments.rounds.scoresheet import RESULTS, Scoresheet
from tournaments.rounds.services import sections

MOST = Decimal(999)  # what a starter's columns hold
OUTCOMES = {results: outcome for outcome, results in RESULTS.items()}
ALONE = {results[0]: outcome for outcome, results in reversed(RESULTS.items())}


@transaction.atomic
def publish_draft(actor: User, section: Section, seen: int) -> None:
    """It replaces the rounds that an earlier file gave. Pairings without results are published too."""
    play = sections.begin(actor, section)
    if not play.is_from_files and play.rounds.filter(is_published=True).exists():
        raise RefusalError(_("The rounds are paired here. Undo them before you publish a file's."))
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


def has_unpublished_games(play: Play, draft: Draft) -> bool:
    def games(each: Draft) -> set[object]:
        cells = ((row.no, round, cell) for row in each.rows for round, cell in enumerate(row.cells))
        sides = ((no, round, side) for no, round, cell in cells for side in read_cell(cell) or ())
        return {(no, round, side.opponent, side.result) for no, round, side in sides if side.opponent}

    return games(draft) != games(Scoresheet(play).draft)


def _entries_of(section: Section, matches: Mapping[int, Match]) -> dict[int, Entry]:
    """By row number. A file may name a child's club for the unit, or neither, so a name of one entry is enough."""
    entries, found = list(all_entries().filter(section=section)), {}
    by_player, by_name = {entry.person.pk: entry for entry in entries if entry.player}, defaultdict(list)
    for entry in entries:
        by_name[name_key(entry.person.name)].append(entry)
    for no, match in matches.items():
        if match.key in by_player:
            found[no] = [by_player[match.key]]
        elif not match.row.id:
            alike = (each for each in by_name[name_key(match.row.name)] if not (match.player and each.player))
            found[no] = [each for each in alike if unit_key(match.row.unit) in _homes(each)]
    claims = Counter(entry for alike in found.values() for entry in alike)
    return {no: alike[0] for no, alike in found.items() if len(alike) == 1 == claims[alike[0]]}


def _homes(entry: Entry) -> set[str]:
    return {"", *(unit_key(str(each or "")) for each in (entry.person.unit.name, entry.club, entry.team))}


@row_completions.register()
def rows_as_entered(event: Event, draft: Draft) -> Draft:
    """A row that only names an entrant gets the entry's ID and unit, or a newcomer's sex."""
    section = Section.objects.filter(event=event, entries__isnull=False).first()
    entries = _entries_of(section, match_rows(draft.rows)) if section else {}

    def complete(row: Row) -> Row:
        if row.id or row.identity or row.no not in entries or unit_key(row.unit) not in _homes(entries[row.no]):
            return row
        entered = as_row(entries[row.no])
        who = {"id": entered.id, "unit": entered.unit, "identity": entered.identity, "sex": entered.sex}
        return replace(row, note=row.note or entered.note, **who)  # type: ignore[arg-type]

    return replace(draft, rows=tuple(map(complete, draft.rows)))


def _starters(play: Play, draft: Draft) -> Iterator[Starter]:
    matches = match_rows(draft.rows)
    entries = _entries_of(play.section, matches)
    teams = list(dict.fromkeys(row.team for row in draft.rows if row.team)) if play.is_for_teams else []
    for match in matches.values():
        row, entry = match.row, entries.get(match.row.no)
        starter = Starter(
            play=play, no=row.no, player=match.player, name=row.name[:MAX_NAME], unit=match.unit[:MAX_NAME]
        )
        starter.public_id = match.player.public_id if match.player else ""
        starter.adjustment, starter.board = row.adjustment.min(MOST).max(-MOST), row.board and min(row.board, int(MOST))
        starter.stated_rank, starter.identity, starter.sex = row.rank, row.identity, row.sex
        if entry:
            starter.entry, starter.club, starter.alias = entry, str(entry.club or ""), entry.alias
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
    """The file's table numbers are not read, so none are shown."""
    round = Round(play=play, number=number, is_published=True, published_at=timezone.now(), as_paired=[])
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
