"""An event's games count for each player in their own way, and change the rating (art. 8, 9)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from federation.rulebook.rules import Rulebook
from ratings.national.engine.records import (
    WIN,
    ChangeLine,
    EventResult,
    Kind,
    Performance,
    PlayedGame,
    Scorecard,
    Scorecards,
    System,
)
from ratings.national.engine.versions import engine_of


def players_of(games: Sequence[PlayedGame]) -> set[int]:
    return {game[0] for game in games} | {game[1] for game in games}


def scorecards(event: EventResult) -> Scorecards:
    cards: Scorecards = defaultdict(list)
    for red, black, score, _round, _coloured in event.games:
        cards[red].append((black, score))
        cards[black].append((red, WIN - score))
    return cards


class EventField:
    """This is everyone who played in an event, at their opening ratings. A calculation and its explanation both
    ask it."""

    def __init__(self, event: EventResult, ratings: Mapping[int, int], women: Set[int], rules: Rulebook) -> None:
        self.rules, self.engine = rules, engine_of(rules)
        self.round_robin = event.system is System.ROUND_ROBIN
        played = scorecards(event)
        self.players = played.keys()
        self.ratings = {player: ratings[player] for player in played if player in ratings}
        self.women = {player for player in played if player in women}
        self.cards = self.engine.strike_out(played, self.ratings) if self.round_robin else played
        self.size_if_complete = len(self.cards) if self.round_robin and self.engine.is_complete(self.cards) else None
        self.values_for_men, self.values_for_women = self._values(among_men=True), self._values(among_men=False)

    def _values(self, among_men: bool) -> dict[int, int]:
        value, rating, women = self.engine.player_value, self.ratings.get, self.women
        return {player: value(rating(player), player in women, among_men, self.rules) for player in self.players}

    def values_for(self, player: int) -> Mapping[int, int]:
        """It returns what everyone counts as in that player's calculation."""
        return self.values_for_women if player in self.women else self.values_for_men

    def is_struck_out(self, player: int) -> bool:
        return player not in self.cards

    def games_that_count(self, player: int) -> Scorecard:
        return self.engine.games_that_count(player, self.cards.get(player, []), self.ratings, self.round_robin)

    def performance(self, player: int) -> Performance:
        values, games = self.values_for(player), self.games_that_count(player)
        found = Performance(player, own=values[player], for_men=self.values_for_men[player], games=len(games))
        found.rated, found.woman, found.field = player in self.ratings, player in self.women, self.size_if_complete
        for opponent, half_points in games:
            found.score += half_points
            found.values += values[opponent]
        if found.woman:
            found.against_men = sum(opponent not in self.women for opponent, _score in games)
        found.own = self.engine.own_rating(found, self.rules)
        return found


def performances(event: EventResult, ratings: Mapping[int, int], women: Set[int], rules: Rulebook) -> list[Performance]:
    """It returns one for everyone who played, also where no game counts."""
    field = EventField(event, ratings, women, rules)
    return [field.performance(player) for player in field.players]


def change_line(performance: Performance, k: int, rules: Rulebook, source: str = "") -> ChangeLine:
    engine, games, score = engine_of(rules), performance.games, performance.score
    average = engine.average_rating(performance)
    expected = engine.expected_score(performance, engine.expectancy(performance.own - average, rules))
    change = engine.rating_change(k, score, expected)
    return ChangeLine(
        performance.player, Kind.EVENT, change, source, games, score, average, expected, k, performance.field
    )


def event_line(event: EventResult, performance: Performance, k: int, rules: Rulebook) -> ChangeLine:
    return engine_of(rules).protect_champion(event, change_line(performance, k, rules, event.code))
