"""A player's period is explained step by step, so that a reader can redo it by hand."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum

from federation.rulebook.rules import Rulebook
from ratings.national.engine.arithmetic import table_row
from ratings.national.engine.event import EventField
from ratings.national.engine.period import rate_period
from ratings.national.engine.records import UNRATED, WIN, ChangeLine, EventResult, Kind, RatingState
from ratings.national.engine.versions import ENGINES, Engine, engine_of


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
    before: RatingState  # its peak and counts decide K
    line: ChangeLine | None  # none for an unrated player, or where no game counts
    lookup: Lookup | None
    engine: Engine = ENGINES[1]

    @property
    def values(self) -> int:
        return sum(game.value for game in self.games if game.counts)

    @property
    def unprotected_change(self) -> int:
        line = self.line
        return self.engine.rating_change(line.k or 0, line.score or 0, line.expected or 0) if line else 0


@dataclass(frozen=True)
class Explanation:
    opening: RatingState
    events: tuple[EventStep, ...]
    lines: tuple[ChangeLine, ...]  # all of the player's, in the order that they apply
    closing: RatingState

    @property
    def total(self) -> int:
        """The figure is before rounding, in hundredths."""
        return (self.opening.rating or 0) * 100 + sum(line.change for line in self.lines)

    @property
    def pool(self) -> tuple[int, int, int]:
        """It returns games, half points and opponents' values toward a first rating."""
        games = [game for step in self.events for game in step.games if game.counts]
        return len(games), sum(game.score for game in games), sum(game.value for game in games)


def own_games(event: EventResult, player: int) -> Iterator[tuple[int, int, str, int]]:
    """It returns round, opponent, colour and half points."""
    for red, black, score, round, coloured in sorted(event.games, key=lambda game: game[3]):
        if player == red:
            yield round, black, "r" * coloured, score
        elif player == black:
            yield round, red, "b" * coloured, WIN - score


def _game_steps(event: EventResult, field: EventField, player: int) -> Iterator[GameStep]:
    counted, values = {opponent for opponent, _score in field.games_that_count(player)}, field.values_for(player)
    for round, opponent, colour, score in own_games(event, player):
        if opponent in counted:
            verdict = Verdict.COUNTS
        elif field.is_struck_out(player) or field.is_struck_out(opponent):
            verdict = Verdict.STRUCK_OUT
        else:
            verdict = Verdict.UNRATED_OPPONENT
        yield GameStep(round, opponent, colour, score, field.ratings.get(opponent), values[opponent], verdict)


def explain(
    player: int,
    opening: Mapping[int, RatingState],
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
    engine, before, steps = engine_of(rules), opening.get(player, UNRATED), []
    for event in events:
        field, line, lookup = EventField(event, ratings, women, rules), by_event.get(event.code), None
        if line:
            own = field.performance(player).own
            difference = own - (line.average or 0)
            lookup = Lookup(own, difference, engine.expectancy(difference, rules), table_row(difference, rules))
        steps.append(EventStep(event, tuple(_game_steps(event, field, player)), before, line, lookup, engine))
        before = engine.counting(before, line.games or 0) if line else before
    return Explanation(opening.get(player, UNRATED), tuple(steps), lines, outcome.standings.get(player, UNRATED))
