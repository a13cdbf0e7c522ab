"""A section's published rounds are read once, and seen as a draft, as team matches and as standings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Literal, cast

from django.utils.functional import cached_property

from federation.core.findings import Finding
from federation.discipline.queries import barred_players
from ratings.national.engine.records import System
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Identity, Row, Scoring, Team
from tournaments.crosstable.knockout import first_knockout_round
from tournaments.crosstable.standings import Placing, standings
from tournaments.crosstable.tie_breaks import tie_breaks_of
from tournaments.pairing.tables import knockout_rounds
from tournaments.rounds.models import Board, Play, Round, Starter

Outcome = Board.Outcome
Sex = Literal["M", "F", ""]
RESULTS: dict[str, tuple[Result, Result]] = {
    Outcome.PENDING: (Result.PENDING, Result.PENDING),
    Outcome.RED: (Result.WIN, Result.LOSS),
    Outcome.DRAW: (Result.DRAW, Result.DRAW),
    Outcome.BLACK: (Result.LOSS, Result.WIN),
    Outcome.BLACK_ABSENT: (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    Outcome.RED_ABSENT: (Result.FORFEIT_LOSS, Result.FORFEIT_WIN),
    Outcome.BOTH_ABSENT: (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
}


def sides_on(board: Board) -> Iterator[tuple[Starter, Side]]:
    red, black = RESULTS[board.outcome]
    if board.black is None:
        yield board.red, Side(None, red)
        return
    yield board.red, Side(board.black.no, red, "r" * board.colours_known, board.is_playoff)
    yield board.black, Side(board.red.no, black, "b" * board.colours_known, board.is_playoff)


class Scoresheet:
    def __init__(self, play: Play) -> None:
        self.play, self.scoring = play, Scoring(play.scoring)
        by_key = play.starters.in_bulk()
        self.starters = {starter.no: starter for starter in sorted(by_key.values(), key=lambda each: each.no)}
        rounds = list(play.rounds.all())
        self.rounds = [each for each in rounds if each.is_published]
        self.proposed: Round | None = next((each for each in rounds if not each.is_published), None)
        self.boards: dict[int, list[Board]] = {each.number: [] for each in self.rounds}
        published = {each.pk: each for each in self.rounds}
        for board in Board.objects.filter(round__in=published).order_by("table", "game"):
            board.round, board.red = published[board.round_id], by_key[board.red_id]
            board.black = by_key.get(board.black_id)
            self.boards[board.round.number].append(board)

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @cached_property
    def current_round(self) -> int:
        """A round robin may be published ahead. Its round in play is the first unfinished one since the last game."""
        if self.play.pairs_as is not System.ROUND_ROBIN:
            return len(self.rounds)
        boards = [
            board for boards in self.boards.values() for board in boards if board.black and not board.is_postponed
        ]
        begun = max((board.round.number for board in boards if board.outcome in Board.PLAYED), default=1)
        unfinished = (board.round.number for board in boards if not board.outcome and board.round.number >= begun)
        return min(unfinished, default=len(self.rounds))

    @cached_property
    def early_leavers(self) -> set[int]:
        """They withdrew from a round robin with under half of their games played."""
        games = (len(self.starters) - 1) * (1 + self.play.event.double)
        boards = (board for boards in self.boards.values() for board in boards if board.black)
        played = Counter(each.no for board in boards if board.outcome in Board.PLAYED for each, _ in sides_on(board))
        return {no for no, starter in self.starters.items() if starter.is_withdrawn and 2 * played[no] < games}

    @cached_property
    def teams(self) -> dict[int, list[Starter]]:
        """It goes by team number, in the order of their boards."""
        teams = defaultdict(list)
        for starter in sorted(self.starters.values(), key=lambda each: (each.team_no or 0, each.board or 0, each.no)):
            if starter.team_no:
                teams[starter.team_no].append(starter)
        return dict(teams)

    @cached_property
    def names(self) -> dict[int, str]:
        """It describes those who are paired: the teams, or else the players."""
        if self.play.is_for_teams:
            return {no: members[0].team for no, members in self.teams.items()}
        return {no: starter.name for no, starter in self.starters.items()}

    @property
    def seats(self) -> list[int]:
        """The tables of a round robin or a knockout keep the number of someone who has left since round 1."""
        return sorted([*self.names, *self.play.empty_seats * bool(self.rounds)])

    @cached_property
    def bars(self) -> dict[int, Finding]:
        """It says, by start number, why a player can't be paired. A newcomer may have got a record since the draw."""
        rows = self.play.starters.values_list("no", "player", "entry__player")
        players, event = {no: own or entered or 0 for no, own, entered in rows}, self.play.event
        found = barred_players(event.first_day, event.last_day, players.values())
        return {no: found[player] for no, player in players.items() if player in found}

    @property
    def planned_rounds(self) -> int:
        """The result is 0 for a Swiss that doesn't say, and for the other systems until the draw."""
        size, event = len(self.seats), self.play.event
        if self.play.is_from_files or self.play.pairs_as is System.SWISS:
            return event.rounds or 0
        if size < 2:
            return 0
        if self.play.pairs_as is System.KNOCKOUT:
            return knockout_rounds(size)
        return (size + size % 2 - 1) * (1 + event.double)

    def pending(self, round: int | None = None) -> list[Board]:
        rounds = [self.boards[round]] if round else self.boards.values()
        return [board for boards in rounds for board in boards if not board.outcome]

    @cached_property
    def draft(self) -> Draft:
        """It leaves out ranks."""
        sides: dict[tuple[int, int], list[Side]] = defaultdict(list)
        fouls: Counter[int] = Counter()
        for round, boards in self.boards.items():
            for board in boards:
                for (starter, side), count in zip(sides_on(board), (board.red_fouls, board.black_fouls), strict=False):
                    sides[starter.no, round].append(side)
                    fouls[starter.no] += count
        rows = (
            replace(self._row(each), cells=tuple(write_cell(sides[no, r]) for r in self.boards), fouls=fouls[no])
            for no, each in self.starters.items()
        )
        settings = {"tie_breaks": tuple(self.play.tie_breaks), "bye_counts_lowest": self.play.bye_counts_lowest}
        return Draft(tuple(rows), len(self.rounds), self.scoring, **settings)  # type: ignore[arg-type]

    def _row(self, starter: Starter) -> Row:
        row = Row(starter.no, starter.name, starter.public_id, starter.unit, note=starter.note, team=starter.team)
        is_reserve = not self.play.is_from_files and (starter.board or 0) > self.play.boards
        row = replace(row, board=None if is_reserve else starter.board, reserve=is_reserve)
        annuls = self.play.annuls_early_leavers and self.play.system is System.ROUND_ROBIN
        row = replace(row, is_annulled=annuls and starter.no in self.early_leavers)
        return replace(
            row, adjustment=starter.adjustment, identity=Identity(starter.identity), sex=cast(Sex, starter.sex)
        )

    def team_points(self, round: int) -> dict[int, Decimal]:
        scored = dict.fromkeys(self.teams, Decimal(0))
        for starter, side in (each for board in self.boards[round] for each in sides_on(board)):
            if starter.team_no:
                scored[starter.team_no] += side.points(self.scoring)
        return scored

    @cached_property
    def team_matches(self) -> tuple[Draft, dict[int, Decimal]]:
        """It returns the teams as the players of an event of their own, scored 2-1-0, and each team's game points."""
        cells: dict[int, dict[int, str]] = {no: {} for no in self.teams}
        game_points = dict.fromkeys(self.teams, Decimal(0))
        for round in self.rounds:
            scored = self.team_points(round.number)
            unfinished = {board.red.team_no for board in self.pending(round.number)}
            for red, black in round.pairs:
                if black is None:
                    cells[red][round.number] = write_cell([Side(None, Result.WIN)])
                    continue
                outcome = Outcome.PENDING if unfinished & {red, black} else _of_match(scored[red], scored[black])
                for team, other, result, colour in zip((red, black), (black, red), RESULTS[outcome], "rb", strict=True):
                    cells[team][round.number] = write_cell([Side(other, result, colour)])
            if not (unfinished and round.number == len(self.rounds)):
                game_points = {no: points + scored[no] for no, points in game_points.items()}
        rows = (
            Row(no, members[0].team, unit=members[0].unit, cells=tuple(cells[no].get(r, "") for r in self.boards))
            for no, members in self.teams.items()
        )
        return replace(self.draft, rows=tuple(rows), scoring=Scoring.TWO), game_points

    @cached_property
    def placings(self) -> list[Placing]:
        """A place by lot settles only what the tie-breaks leave."""
        lots = {no: -(starter.lot or len(self.starters) + 1) for no, starter in self.starters.items()}
        stated = {no: each.stated_rank for no, each in self.starters.items() if each.stated_rank}
        draft, system = self.draft, self.play.system
        knockout_from = first_knockout_round(draft, system)
        return standings(draft, tie_breaks_of(draft, system), knockout_from, last=lots, settled=stated)

    @cached_property
    def team_placings(self) -> list[Placing]:
        """It goes by match points, then game points, then the tie-breaks."""
        teams, game_points = self.team_matches
        last = len(self.starters) + 1
        lots = {no: -min(member.team_lot or last for member in members) for no, members in self.teams.items()}
        return standings(teams, tie_breaks_of(teams, self.play.pairs_as), first=game_points, last=lots)

    @cached_property
    def ranked_draft(self) -> Draft:
        rank = {each.row.no: each.rank or None for each in self.placings}
        teams = tuple(Team(each.row.name, each.rank) for each in self.team_placings) if self.teams else ()
        return replace(self.draft, rows=tuple(replace(row, rank=rank[row.no]) for row in self.draft.rows), teams=teams)


def _of_match(red: Decimal, black: Decimal) -> str:
    if red == black:
        return Outcome.DRAW if red else Outcome.BOTH_ABSENT
    return Outcome.RED if red > black else Outcome.BLACK
