"""These rules promote players (docs/reference/grades.md). A grade is its code, and no grade is an empty one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil

from ratings.national.engine.records import System
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import sides_of, tally

Levels = Mapping[str, int]


@dataclass(frozen=True)
class PromotionStep:
    held: str  # empty for anyone below the lowest grade that the table names here
    percent: Decimal
    earns: str


@dataclass(frozen=True)
class PromotionRules:
    steps: tuple[PromotionStep, ...]
    least_players: int = 6
    least_rounds: int = 5
    least_played_percent: int = 50


@dataclass(frozen=True)
class Score:
    points: Decimal  # in the event's own points
    win: Decimal
    rounds: int  # of the group
    played: int  # over the board
    players: int  # in the group

    @property
    def most(self) -> Decimal:
        return self.win * self.rounds

    @property
    def percent(self) -> Decimal:
        """It is for showing. It is rounded down, so that it never seems to reach a step that it misses."""
        return (self.points * 1000 // self.most) / 10 if self.rounds else Decimal(0)

    def reaches(self, step: PromotionStep) -> bool:
        return self.points * 100 >= step.percent * self.most


def scores(draft: Draft, system: System) -> dict[int, Score]:
    """It goes by row number. Adjustments and playoff games don't count."""
    found = {}
    for group in groups(draft):
        rounds, players = _rounds(group, draft, system), sum(any(tally(row)) for row in group)
        for row in group:
            points = sum((side.points(draft.scoring) for _round, side in _counted(row, draft, system)), Decimal(0))
            found[row.no] = Score(points, draft.scoring.win, rounds, sum(tally(row)), players)
    return found


def groups(draft: Draft) -> list[list[Row]]:
    """One report may hold several groups, whose players never met."""
    left, found = {row.no: row for row in draft.rows}, []
    while left:
        group = [left.pop(next(iter(left)))]
        for row in group:
            group += [left.pop(side.opponent) for _round, side in sides_of(row) if side.opponent in left]
        found.append(group)
    return found


def _is_round_robin(round: int, draft: Draft, system: System) -> bool:
    begun = [stage.system for stage in draft.stages if stage.first_round <= round]
    return (begun[-1] if begun else system) == System.ROUND_ROBIN


def _counted(row: Row, draft: Draft, system: System) -> list[tuple[int, Side]]:
    """The rest in an odd round robin is neither a bye nor a round."""

    def is_rest(round: int, side: Side) -> bool:
        is_bye = side.opponent is None and side.result not in (Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
        return is_bye and _is_round_robin(round, draft, system)

    return [(round, side) for round, side in sides_of(row) if not (side.playoff or is_rest(round, side))]


def _rounds(group: Sequence[Row], draft: Draft, system: System) -> int:
    """A round of two games counts twice, as it gives twice the points."""
    played = [[round for round, _side in _counted(row, draft, system)] for row in group]
    all_play_all = max(sum(_is_round_robin(round, draft, system) for round in own) for own in played)
    others = {round for own in played for round in own if not _is_round_robin(round, draft, system)}
    return all_play_all + sum(max(own.count(round) for own in played) for round in others)


def is_large_enough(score: Score, table: PromotionRules) -> bool:
    return score.players >= table.least_players and score.rounds >= table.least_rounds


def games_needed(rounds: int, table: PromotionRules) -> int:
    """It counts games over the board."""
    return ceil(Fraction(table.least_played_percent * rounds, 100))


def steps_from(held: str, table: PromotionRules, levels: Levels) -> list[PromotionStep]:
    """The easiest comes first."""
    lowest_named = min((levels[step.held] for step in table.steps if step.held), default=None)
    is_beginner = not held or lowest_named is None or levels[held] < lowest_named
    own = [step for step in table.steps if step.held == ("" if is_beginner else held)]
    return sorted(own, key=lambda step: (step.percent, levels[step.earns]))


def open_steps(held: str, ceiling: str, table: PromotionRules, levels: Levels) -> list[tuple[PromotionStep, str]]:
    """It returns each step with the grade that it gives here, which is lowered to the ceiling and must be above
    the one held."""
    lowered = [(step, min(step.earns, ceiling, key=levels.__getitem__)) for step in steps_from(held, table, levels)]
    return [(step, grade) for step, grade in lowered if levels[grade] > levels.get(held, -1)]


def promotion(
    score: Score, held: str, ceiling: str, table: PromotionRules, levels: Levels
) -> tuple[PromotionStep, str] | None:
    if not (is_large_enough(score, table) and score.played >= games_needed(score.rounds, table)):
        return None
    reached = [(step, grade) for step, grade in open_steps(held, ceiling, table, levels) if score.reaches(step)]
    return max(reached, key=lambda each: levels[each[1]], default=None)


def points_for(step: PromotionStep, rounds: int, scoring: Scoring) -> Decimal:
    """It returns the least score that reaches the step, among those that wins and draws can make."""
    exact = Fraction(step.percent) * Fraction(scoring.win) * rounds / 100
    return ceil(exact / Fraction(scoring.draw)) * scoring.draw
