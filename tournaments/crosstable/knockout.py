"""A knockout is played in matches, and ranks its players by how far they got."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from ratings.national.engine.records import System
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import sides_of

WON = (Result.WIN, Result.FORFEIT_WIN)


@dataclass(frozen=True)
class KnockoutMatch:
    """This is one player's side of all the games against one opponent, which may run over several rounds."""

    round: int  # its first
    opponent: int | None  # None for a bye
    sides: tuple[Side, ...]

    def points(self, scoring: Scoring) -> Decimal:
        return sum((side.points(scoring) for side in self.sides), Decimal(0))

    @property
    def lead(self) -> int:
        """The result is above 0 for the winner and below for the loser. The playoff games decide a level match."""
        if any(side.result is Result.PENDING for side in self.sides):
            return 0
        return self._lead_in(playoff=False) or self._lead_in(playoff=True)

    def _lead_in(self, playoff: bool) -> int:
        decisive = (side for side in self.sides if side.playoff == playoff and side.result is not Result.DRAW)
        return sum(1 if side.result in WON else -1 for side in decisive)


def first_knockout_round(draft: Draft, system: System) -> int | None:
    """The result is None unless the event ends in a knockout."""
    if last := max(draft.stages, key=lambda stage: stage.first_round, default=None):
        return last.first_round if last.system is System.KNOCKOUT else None
    return 1 if system is System.KNOCKOUT else None


def matches_of(row: Row, first_round: int = 1) -> list[KnockoutMatch]:
    sides = [(round, side) for round, side in sides_of(row) if round >= first_round]
    runs = (list(run) for _, run in groupby(sides, key=lambda each: each[1].opponent or -each[0]))
    return [KnockoutMatch(run[0][0], run[0][1].opponent, tuple(side for _, side in run)) for run in runs]


def reach(row: Row, first_round: int) -> tuple[int, bool, int]:
    """The result is greater for whoever got further: the round of the last match, winning it, then matches won
    for lower places."""
    matches = matches_of(row, first_round)
    for index, match in enumerate(matches):
        if match.lead < 0:
            return match.round, False, sum(later.lead > 0 for later in matches[index + 1 :])
    return (matches[-1].round, matches[-1].lead > 0, 0) if matches else (0, False, 0)
