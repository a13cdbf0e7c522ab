"""These rules say whether a result is a norm, and why (art. 6, 10). Scores are in half points."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from federation.core.findings import error
from federation.core.numbers import with_half
from federation.rulebook.rules import Rulebook
from ratings.national.engine.event import scorecards
from ratings.national.engine.records import WIN, EventResult, System
from ratings.national.engine.steps import strike_out
from titles.rules.standards import Standard, decimal, percent, standard_score, titles_measured
from tournaments.checks.eligibility import Condition

NEAR = WIN  # a miss by no more than one win is shown as a near one


@dataclass(frozen=True)
class Grade:
    """This is a title's place in the table."""

    level: int
    for_women: bool


@dataclass(frozen=True)
class Showing:
    """This is one player's games in one event, as they count for one title."""

    player: int
    title: str
    games: int
    score: int
    struck_out: int = 0  # games played that don't count
    holds_title: bool = False


@dataclass(frozen=True)
class Measure:
    """This is a showing against its standard, with every figure that explains the outcome."""

    showing: Showing
    standard: Standard
    needed: int | None  # None where the category gives no norm
    least_games: int

    @property
    def is_possible(self) -> bool:
        return self.needed is not None and not self.showing.holds_title

    @property
    def short_by(self) -> int:
        return max((self.needed or 0) - self.showing.score, 0)

    @property
    def is_norm(self) -> bool:
        return self.is_possible and not self.short_by and self.showing.games >= self.least_games

    @property
    def is_near_miss(self) -> bool:
        has_games = self.showing.games >= self.least_games
        return self.is_possible and self.showing.games > 0 and not self.is_norm and self.short_by <= NEAR * has_games


def covers(held: Iterable[Grade], wanted: Grade) -> bool:
    """It says whether a master or grandmaster title is as good as held. A women's title covers no open one."""
    return any(grade.level >= wanted.level and (wanted.for_women or not grade.for_women) for grade in held)


def showings(
    event: EventResult,
    field: Iterable[int],
    level: str,
    ratings: Mapping[int, int],
    women: Set[int],
    covered: Mapping[int, Set[str]],
) -> Iterator[Showing]:
    """Every game over the board counts, less those struck out in a round robin."""
    players, played = list(field), scorecards(event)
    cards = strike_out(played, ratings) if event.system is System.ROUND_ROBIN else played
    mixed = any(player not in women for player in players)
    for player in players:
        card = cards.get(player, [])
        score, struck = sum(points for _opponent, points in card), len(played.get(player, [])) - len(card)
        for title in titles_measured(player in women, mixed, level):
            yield Showing(player, title, len(card), score, struck, title in covered.get(player, ()))


def measure(showing: Showing, standard: Standard, rules: Rulebook) -> Measure:
    needed = None if standard.rate is None else standard_score(standard.rate, showing.games, rules)
    return Measure(showing, standard, needed, rules.norm_games)


def explain(found: Measure) -> Iterator[Condition]:
    showing, standard = found.showing, found.standard
    yield Condition(not showing.holds_title, error("norm_title.held" if showing.holds_title else "norm_title"))
    category = (
        "norm_category" if standard.rate else "norm_category.closed" if standard.category else "norm_category.low"
    )
    figures = error(category, average=standard.average, category=standard.category, rate=percent(standard.rate))
    yield Condition(standard.rate is not None, figures)
    games = "norm_games.struck" if showing.struck_out else "norm_games"
    counted = error(games, games=showing.games, least=found.least_games, struck=showing.struck_out)
    yield Condition(showing.games >= found.least_games, counted)
    if standard.rate is not None and found.needed is not None:
        working = f"{percent(standard.rate)} × {showing.games} = {decimal(standard.rate * showing.games)}"
        scored = error("norm_score", score=with_half(showing.score), needed=with_half(found.needed), working=working)
        yield Condition(not found.short_by, scored)
