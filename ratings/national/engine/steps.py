"""Each paragraph of the regulation is one function. P(d) and values are in `arithmetic`.

Published lists were worked out with these, so none may ever give another result. See `versions` for how to fix one.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, repeat
from operator import itemgetter

from federation.rulebook.rules import Rulebook
from ratings.national.engine.arithmetic import performance as performance_rating
from ratings.national.engine.arithmetic import rounded
from ratings.national.engine.records import (
    ChangeLine,
    EventResult,
    Kind,
    Performance,
    RatingState,
    Scorecard,
    Scorecards,
    System,
    state_from,
)

BELOW_FLOOR = "floor"  # the source of a removal that is not for inactivity


def strike_out(cards: Scorecards, ratings: Mapping[int, int]) -> Scorecards:
    """In a round robin, an unrated player who scored nothing goes, with all of that player's games. Done once."""
    struck = {player for player, card in cards.items() if player not in ratings and not any(s for _, s in card)}
    if not struck:
        return cards
    return {
        player: [game for game in card if game[0] not in struck]
        for player, card in cards.items()
        if player not in struck
    }


def games_that_count(player: int, card: Scorecard, ratings: Mapping[int, int], round_robin: bool) -> Scorecard:
    """It returns those against rated opponents; for a rated player in a round robin, all that are left after
    striking out."""
    return card if round_robin and player in ratings else [game for game in card if game[0] in ratings]


def is_complete(cards: Scorecards) -> bool:
    """Every two players met exactly once."""
    others = len(cards) - 1
    return all(len(card) == others == len({opponent for opponent, _ in card}) for card in cards.values())


def own_rating(performance: Performance, rules: Rulebook) -> int:
    """With the switch for both sides, a woman's is the average over her games of what she counts as in each."""
    own = performance.own
    if rules.woman_value_on_both_sides and performance.against_men:
        return own + rounded((performance.for_men - own) * performance.against_men, performance.games)
    return own


def average_rating(performance: Performance) -> int:
    """It returns the opponents'; in a complete round robin the whole field's, the player included."""
    if performance.field:
        return rounded(performance.values + performance.own, performance.field)
    return rounded(performance.values, performance.games)


def expected_score(performance: Performance, p: int) -> int:
    """We = N × P; in a complete round robin, M × P − ½."""
    return performance.field * p - 50 if performance.field else performance.games * p


def rating_change(k: int, half_points: int, expected: int) -> int:
    """ΔR = K × (W − We)."""
    return k * (half_points * 50 - expected)


def protect_champion(event: EventResult, line: ChangeLine) -> ChangeLine:
    """The champion of an individual event loses nothing."""
    if line.change < 0 and line.player in event.ranked_first and event.system is not System.TEAM:
        return line._replace(change=0, protected=True)
    return line


def k_factor(standing: RatingState, rules: Rulebook) -> int:
    if standing.peak is not None and standing.peak >= rules.k_top_rating:
        return rules.k_top
    if standing.events is None or standing.games is None:
        return rules.k_established
    is_new = standing.events < rules.new_events and standing.games < rules.new_games
    return rules.k_new if is_new else rules.k_established


def counting(standing: RatingState, games: int) -> RatingState:
    """One more event, with that many games, counts toward K."""
    if standing.events is None or standing.games is None:
        return standing
    return state_from((standing.rating, standing.peak, standing.events + 1, standing.games + games, standing.idle))


def new_rating(opening: int, changes: int) -> int:
    """It returns the opening rating plus all the period's changes, rounded once."""
    return rounded(opening * 100 + changes, 100)


def first_rating(player: int, pool: Sequence[Performance], rules: Rulebook) -> ChangeLine | None:
    games = sum(event.games for event in pool)
    score = sum(event.score for event in pool)
    if games < rules.first_rating_games or score < 2 * games * rules.first_rating_share:
        return None
    average = rounded(sum(event.values for event in pool), games)
    rating = rounded(2 * average + rules.first_rating_bonus * (score - games), 2)
    if rules.first_rating_by_table:
        rating = performance_rating(average, score, games, rules)
    return ChangeLine(player, Kind.FIRST_RATING, rating * 100, "", games, score, average)


def inactivity(player: int, rating: int, idle: int, rules: Rulebook) -> ChangeLine | None:
    """It follows art. 2."""
    if idle >= rules.removal_periods:
        return ChangeLine(player, Kind.REMOVAL, -rating * 100)
    deduction = rules.deductions.get(idle)
    return ChangeLine(player, Kind.INACTIVITY, -deduction * 100) if deduction else None


def lift(player: int, standing: RatingState, titles: Iterable[str], rules: Rulebook) -> ChangeLine | None:
    """It follows art. 11."""
    figure, title = max((rules.lifts.get(title, 0), title) for title in titles)
    if not figure or (standing.rating is not None and max(standing.rating, standing.peak or 0) >= figure):
        return None
    return ChangeLine(player, Kind.TITLE_LIFT, (figure - (standing.rating or 0)) * 100, title)


def floor_removal(player: int, rating: int, woman: bool, rules: Rulebook) -> ChangeLine | None:
    """With that switch, a rating below the list's floor is lost."""
    if rules.floor_removes and rating < rules.floor(woman):
        return ChangeLine(player, Kind.REMOVAL, -rating * 100, BELOW_FLOOR)
    return None


def new_peak(standing: RatingState) -> RatingState:
    """It returns the highest rating that a list has shown."""
    if standing.rating is not None and standing.rating > (standing.peak or 0):
        return state_from((standing.rating, standing.rating, standing.events, standing.games, standing.idle))
    return standing


def places(rated: Iterable[tuple[str, int, str, int]]) -> dict[int, tuple[int, int]]:
    """It maps sex, rating, ID and player to rank and position.

    Men and women are ranked separately, and equal ratings share a rank: 1, 2, 2, 4.
    """
    by_id = sorted(rated, key=itemgetter(2))
    ahead: Counter[str] = Counter()
    seats = {}
    for (sex, rating), equals in sorted(Counter(map(itemgetter(0, 1), by_id)).items(), reverse=True):
        seats[sex, rating] = zip(repeat(ahead[sex] + 1), count(ahead[sex] + 1), strict=False)
        ahead[sex] += equals
    return {player: next(seats[sex, rating]) for sex, rating, _public_id, player in by_id}
