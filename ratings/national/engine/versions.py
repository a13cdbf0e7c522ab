"""Every version of the engine that may have made a published list is kept. The rulebook chooses among them, list by
list.

To fix a step, leave it as it is and write the fixed one beside it. Then add `replace(ENGINES[n], step=fixed)` here,
and say what changes in `federation.rulebook.names.ENGINE_VERSIONS`, which staff choose from.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from federation.rulebook.rules import Rulebook
from ratings.national.engine import arithmetic, steps
from ratings.national.engine.records import ChangeLine, EventResult, Performance, RatingState, Scorecard, Scorecards


@dataclass(frozen=True, slots=True)
class Engine:
    """This is the steps of one version. The defaults are those of the first."""

    expectancy: Callable[[int, Rulebook], int] = arithmetic.expectancy
    player_value: Callable[[int | None, bool, bool, Rulebook], int] = arithmetic.player_value
    strike_out: Callable[[Scorecards, Mapping[int, int]], Scorecards] = steps.strike_out
    games_that_count: Callable[[int, Scorecard, Mapping[int, int], bool], Scorecard] = steps.games_that_count
    is_complete: Callable[[Scorecards], bool] = steps.is_complete
    own_rating: Callable[[Performance, Rulebook], int] = steps.own_rating
    average_rating: Callable[[Performance], int] = steps.average_rating
    expected_score: Callable[[Performance, int], int] = steps.expected_score
    rating_change: Callable[[int, int, int], int] = steps.rating_change
    protect_champion: Callable[[EventResult, ChangeLine], ChangeLine] = steps.protect_champion
    k_factor: Callable[[RatingState, Rulebook], int] = steps.k_factor
    counting: Callable[[RatingState, int], RatingState] = steps.counting
    new_rating: Callable[[int, int], int] = steps.new_rating
    first_rating: Callable[[int, Sequence[Performance], Rulebook], ChangeLine | None] = steps.first_rating
    inactivity: Callable[[int, int, int, Rulebook], ChangeLine | None] = steps.inactivity
    lift: Callable[[int, RatingState, Iterable[str], Rulebook], ChangeLine | None] = steps.lift
    floor_removal: Callable[[int, int, bool, Rulebook], ChangeLine | None] = steps.floor_removal
    new_peak: Callable[[RatingState], RatingState] = steps.new_peak
    places: Callable[[Iterable[tuple[str, int, str, int]]], dict[int, tuple[int, int]]] = steps.places


ENGINES = {1: Engine()}


def engine_of(rules: Rulebook) -> Engine:
    return ENGINES[rules.engine_version]
