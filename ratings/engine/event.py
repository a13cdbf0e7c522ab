"""One event: which games count for each player, and against what average (art. 8, 9)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from federation.rules import Rulebook
from ratings.engine.arithmetic import expectancy, player_value, rounded
from ratings.engine.records import WIN, EventResult, Kind, Line, PlayedGame, System, line_from

# For each player: (opponent, own half points) for every game.
Scorecards = dict[int, list[tuple[int, int]]]


@dataclass(slots=True)
class Performance:
    """A player in one event, and the games that count for that player."""

    player: int
    own: int  # the player's own rating in the formula, and what a woman's calculation takes it for
    for_men: int = 0
    rated: bool = True
    woman: bool = False
    games: int = 0
    score: int = 0
    values: int = 0  # the opponents', summed
    against_men: int = 0  # of a woman's games
    field: int | None = None  # M, in a complete round robin


def players_of(games: Sequence[PlayedGame]) -> set[int]:
    return {game[0] for game in games} | {game[1] for game in games}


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
    """One for everyone who played, also where no game counts."""
    round_robin = event.system is System.ROUND_ROBIN
    games: Sequence[PlayedGame] = event.games
    field = {
        player: _entrant(player, ratings.get(player), player in women, rules) for player in players_of(event.games)
    }
    if round_robin:
        left = strike_out(scorecards(event), ratings)
        games = [game for game in games if game[0] in left and game[1] in left]
        for player in left if is_complete(left) else ():
            field[player].field = len(left)

    # The one loop that sees every game, so both sides are written out.
    for red_key, black_key, score, _, _ in games:
        red, black = field[red_key], field[black_key]
        if black.rated or (round_robin and red.rated):
            red.games += 1
            red.score += score
            red.values += black.own if red.woman else black.for_men
            if red.woman and not black.woman:
                red.against_men += 1
        if red.rated or (round_robin and black.rated):
            black.games += 1
            black.score += WIN - score
            black.values += red.own if black.woman else red.for_men
            if black.woman and not red.woman:
                black.against_men += 1

    if rules.woman_value_on_both_sides:
        for each in field.values():
            each.own += rounded((each.for_men - each.own) * each.against_men, each.games or 1)
    return list(field.values())


def _entrant(player: int, rating: int | None, woman: bool, rules: Rulebook) -> Performance:
    if rating is not None and not woman:
        return Performance(player, rating, rating)
    values = (player_value(rating, woman, among_men, rules) for among_men in (False, True))
    return Performance(player, next(values), next(values), rating is not None, woman)


def change_line(performance: Performance, k: int, rules: Rulebook, source: str = "") -> Line:
    """ΔR = K × (W − We)."""
    own, games, score, field = performance.own, performance.games, performance.score, performance.field
    average = rounded(performance.values + own, field) if field else rounded(performance.values, games)
    p = expectancy(own - average, rules)
    expected = field * p - 50 if field else games * p
    change = k * (score * 50 - expected)
    return line_from((performance.player, Kind.EVENT, change, source, games, score, average, expected, k, field, False))


def event_line(event: EventResult, performance: Performance, k: int, rules: Rulebook) -> Line:
    """The champion of an individual event loses nothing."""
    line = change_line(performance, k, rules, event.code)
    if performance.player in event.ranked_first and line.change < 0 and event.system is not System.TEAM:
        return line._replace(change=0, protected=True)
    return line
