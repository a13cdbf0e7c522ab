"""One player's period, step by step, so that a reader can redo it by hand."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum

from federation.rules import Rulebook
from ratings.engine.arithmetic import expectancy, player_value, table_row
from ratings.engine.event import performances, scorecards, strike_out
from ratings.engine.period import UNRATED, counting, rate_period
from ratings.engine.records import WIN, EventResult, Kind, Line, Standing, System


class Verdict(StrEnum):
    COUNTS = "counts"
    UNRATED_OPPONENT = "unrated_opponent"
    STRUCK_OUT = "struck_out"


@dataclass(frozen=True)
class GameStep:
    round: int
    opponent: int
    colour: str  # "r", "b", or empty where the report gave none
    score: int
    rating: int | None  # the opponent's, on the opening list
    value: int
    verdict: Verdict

    @property
    def counts(self) -> bool:
        return self.verdict is Verdict.COUNTS


@dataclass(frozen=True)
class Lookup:
    own: int
    difference: int
    p: int
    row: tuple[int, int | None]


@dataclass(frozen=True)
class EventStep:
    event: EventResult
    games: tuple[GameStep, ...]
    before: Standing  # its peak and counts decide K
    line: Line | None  # none for an unrated player, or where no game counts
    lookup: Lookup | None

    @property
    def values(self) -> int:
        return sum(game.value for game in self.games if game.counts)

    @property
    def unprotected_change(self) -> int:
        line = self.line
        return (line.k or 0) * ((line.score or 0) * 50 - (line.expected or 0)) if line else 0


@dataclass(frozen=True)
class Explanation:
    opening: Standing
    events: tuple[EventStep, ...]
    lines: tuple[Line, ...]  # all of the player's, in the order that they apply
    closing: Standing

    @property
    def total(self) -> int:
        """Before rounding, in hundredths."""
        return (self.opening.rating or 0) * 100 + sum(line.change for line in self.lines)

    @property
    def pool(self) -> tuple[int, int, int]:
        """Games, half points and opponents' values toward a first rating."""
        games = [game for step in self.events for game in step.games if game.counts]
        return len(games), sum(game.score for game in games), sum(game.value for game in games)


def own_games(event: EventResult, player: int) -> Iterator[tuple[int, int, str, int]]:
    """Round, opponent, colour and half points."""
    for red, black, score, round, coloured in sorted(event.games, key=lambda game: game[3]):
        if player == red:
            yield round, black, "r" * coloured, score
        elif player == black:
            yield round, red, "b" * coloured, WIN - score


def _game_steps(
    event: EventResult, player: int, ratings: Mapping[int, int], women: Set[int], rules: Rulebook
) -> Iterator[GameStep]:
    round_robin = event.system is System.ROUND_ROBIN
    left = strike_out(scorecards(event), ratings) if round_robin else scorecards(event)
    for round, opponent, colour, score in own_games(event, player):
        verdict = Verdict.COUNTS
        if player not in left or opponent not in left:
            verdict = Verdict.STRUCK_OUT
        elif opponent not in ratings and not (round_robin and player in ratings):
            verdict = Verdict.UNRATED_OPPONENT
        value = player_value(ratings.get(opponent), opponent in women, player not in women, rules)
        yield GameStep(round, opponent, colour, score, ratings.get(opponent), value, verdict)


def explain(
    player: int,
    opening: Mapping[int, Standing],
    events: Sequence[EventResult],
    women: Set[int],
    placing_titles: Sequence[str],
    rules: Rulebook,
) -> Explanation:
    """`events` are the player's own, in order; `opening` covers everyone in them."""
    outcome = rate_period(opening, events, women, {player: placing_titles} if placing_titles else {}, rules)
    lines = tuple(line for line in outcome.ledger if line.player == player)
    by_event = {line.source: line for line in lines if line.kind is Kind.EVENT}
    ratings = {each: standing.rating for each, standing in opening.items() if standing.rating is not None}
    before, steps = opening.get(player, UNRATED), []
    for event in events:
        line, lookup = by_event.get(event.code), None
        if line:
            own = next(each.own for each in performances(event, ratings, women, rules) if each.player == player)
            difference = own - (line.average or 0)
            lookup = Lookup(own, difference, expectancy(difference, rules), table_row(difference, rules))
        steps.append(EventStep(event, tuple(_game_steps(event, player, ratings, women, rules)), before, line, lookup))
        before = counting(before, line.games or 0) if line else before
    return Explanation(opening.get(player, UNRATED), tuple(steps), lines, outcome.standings.get(player, UNRATED))
