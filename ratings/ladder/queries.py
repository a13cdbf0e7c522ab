from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from federation.register.models import Player
from federation.rulebook.names import band_name
from federation.rulebook.rules import Rulebook
from ratings.ladder import rules as ladder_rules
from ratings.ladder.models import Game, Member, Room
from ratings.national.engine.records import WIN
from ratings.pools.queries.players import shown_players


def games_of(member: int) -> QuerySet[Game]:
    return Game.objects.filter(Q(red=member) | Q(black=member))


def rated_games(member: int) -> QuerySet[Game]:
    """The latest comes first."""
    return games_of(member).filter(state=Game.State.RATED).order_by("-order", "-pk")


@dataclass(frozen=True)
class Side:
    """This is a game as one of its players sees it."""

    game: Game
    member: int
    colour: str
    before: int
    after: int
    games: int
    score: int | None

    @property
    def change(self) -> int:
        return self.after - self.before


def sides(game: Game) -> tuple[Side, Side]:
    black_score = None if game.score is None else WIN - game.score
    return (
        Side(game, game.red_id, "r", game.red_before, game.red_after, game.red_games, game.score),
        Side(game, game.black_id, "b", game.black_before, game.black_after, game.black_games, black_score),
    )


def own_first(game: Game, member: int) -> tuple[Side, Side]:
    red, black = sides(game)
    return (red, black) if member == red.member else (black, red)


def with_opponents(member: int, games: Iterable[Game]) -> list[tuple[Side, Side, Player | None]]:
    """A hidden opponent comes as None."""
    pairs = [own_first(game, member) for game in games]
    shown = shown_players(theirs.member for _own, theirs in pairs)
    return [(own, theirs, shown.get(theirs.member)) for own, theirs in pairs]


def progress(member: Member, rules: Rulebook) -> dict[str, Any]:
    """It returns the placement games, and after them the band."""
    found: dict[str, Any] = {"member": member, "placement_games": rules.ladder_placement_games}
    if member.is_placed:
        band = ladder_rules.band_of(member.rating, rules)
        found["band"] = band_name(band.code)
        if band.next_code and band.next_lowest:
            found["next_band"], found["to_go"] = band_name(band.next_code), band.next_lowest - member.rating
            found["width"], found["done"] = band.next_lowest - band.lowest, member.rating - band.lowest
    return found


def standings(room: Room) -> list[dict[str, Any]]:
    """It returns a club night's, by points and then by rating gained."""
    points, games, gained = Counter[int](), Counter[int](), Counter[int]()
    rating = {}
    for game in room.games.filter(state=Game.State.RATED).order_by("order"):
        for side in sides(game):
            points[side.member] += side.score or 0
            games[side.member] += 1
            gained[side.member] += side.change
            rating[side.member] = side.after
    shown = shown_players(games)
    best_first = sorted(shown, key=lambda key: (-points[key], -gained[key], key))
    return [
        {"player": shown[key], "points": points[key], "games": games[key], "gained": gained[key], "rating": rating[key]}
        for key in best_first
    ]
