"""One event: which games count for each player, and against what average (art. 8, 9)."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import NamedTuple

from federation.rules import Rulebook
from ratings.engine.arithmetic import expectancy, player_value, rounded
from ratings.engine.records import WIN, EventResult, Kind, Line, System

# For each player: (opponent, own half points) for every game.
Scorecards = dict[int, list[tuple[int, int]]]


class Performance(NamedTuple):
    """A player's games that count in one event."""

    player: int
    games: int
    score: int
    values: int  # the sum over the opponents, or over the field where `field` is set
    field: int | None
    own: int  # the player's own rating in the formula


def scorecards(event: EventResult) -> Scorecards:
    cards: Scorecards = defaultdict(list)
    for red, black, score, *_ in event.games:
        cards[red].append((black, score))
        cards[black].append((red, WIN - score))
    return cards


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


def is_complete(cards: Scorecards) -> bool:
    """Every two players met exactly once."""
    others = len(cards) - 1
    return all(len(card) == others == len({opponent for opponent, _ in card}) for card in cards.values())


def performances(event: EventResult, ratings: Mapping[int, int], women: Set[int], rules: Rulebook) -> list[Performance]:
    cards = scorecards(event)
    round_robin = event.system is System.ROUND_ROBIN
    if round_robin:
        cards = strike_out(cards, ratings)
    by_field = round_robin and is_complete(cards)
    for_men = {player: player_value(ratings.get(player), player in women, True, rules) for player in cards}
    for_women = {player: player_value(ratings.get(player), player in women, False, rules) for player in cards}

    found = []
    for player, card in cards.items():
        rated = player in ratings
        counted = card if round_robin and rated else [game for game in card if game[0] in ratings]
        if not counted:
            continue
        value_of = for_women if player in women else for_men
        score = sum(half_points for _, half_points in counted)
        values = sum(value_of[opponent] for opponent, _ in counted)
        own = value_of[player]
        if rules.woman_value_on_both_sides and player in women:
            own = rounded(sum(own if other in women else for_men[player] for other, _ in counted), len(counted))
        if by_field and rated:
            found.append(Performance(player, len(counted), score, values + own, len(cards), own))
        else:
            found.append(Performance(player, len(counted), score, values, None, own))
    return found


def change_line(performance: Performance, k: int, rules: Rulebook, source: str = "") -> Line:
    """ΔR = K × (W − We)."""
    player, games, score, values, field, own = performance
    average = rounded(values, field or games)
    p = expectancy(own - average, rules)
    expected = field * p - 50 if field else games * p
    return Line(player, Kind.EVENT, k * (score * 50 - expected), source, games, score, average, expected, k, field)


def event_line(event: EventResult, performance: Performance, k: int, rules: Rulebook) -> Line:
    """The champion of an individual event loses nothing."""
    line = change_line(performance, k, rules, event.code)
    if line.change < 0 and line.player in event.ranked_first and event.system is not System.TEAM:
        return line._replace(change=0, protected=True)
    return line
