"""The API gives the ladder's public figures, and takes a playing site's games."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Query, Router, Schema

from federation.register.models import Player
from federation.web.api.base import PageOut, Text, Token, caller, responses, routers
from ratings.ladder import queries, rules
from ratings.ladder.models import RESULTS, Game, Member, Room
from ratings.ladder.services import games, members, rooms
from ratings.pools.api import BoardQuery, HistoryQuery, PlaceOut, places, shown_player
from ratings.pools.queries.players import rulebook_on

router = Router()
routers.append(router)
# Staff admit each site, and a busy one makes far more requests than the public's limit.
sites = Router(auth=Token(), throttle=[])
router.add_router("/ladder/sites", sites)

Outcome = Literal["1-0", "1/2-1/2", "0-1"]
SCORES = {text: score for score, text in RESULTS.items()}


class MemberOut(Schema):
    id: str
    rating: int
    games: int
    provisional: bool = Field(description="True until the placement games have been played.")
    band: str | None = Field(description="Its code; null while the rating is provisional.")


class PastGameOut(Schema):
    at: datetime
    colour: Literal["red", "black"]
    opponent: str | None = Field(description="An ID; null for a hidden player.")
    opponent_rating: int
    result: Outcome
    before: int
    after: int


class MemberHistoryOut(MemberOut):
    history: list[PastGameOut] = Field(description="The latest first.")


class SeatOut(Schema):
    id: str
    before: int | None
    after: int | None


class LadderGameOut(Schema):
    game: int
    state: str = Field(description="playing, rated or void.")
    result: Outcome | None
    red: SeatOut
    black: SeatOut
    repeated: bool = Field(False, description="This result was already there, and nothing changed.")


class QueueOut(Schema):
    state: Literal["idle", "waiting", "matched"]
    seconds: int | None = Field(None, description="Of waiting so far.")
    match: LadderGameOut | None = None


class StartIn(Schema):
    start: Literal["beginner", "amateur", "professional"]


class ResultIn(Schema):
    result: Outcome


class LadderGameIn(ResultIn):
    key: Annotated[str, Field(pattern=r"^[!-~]{1,100}$", description="The site's own name for the game, in ASCII.")]
    red: Text
    black: Text


class VoidIn(Schema):
    reason: Text


def _member(member: Member, player: Player) -> dict[str, Any]:
    band = rules.band_of(member.rating, rulebook_on().rules).code if member.is_placed else None
    return {
        "id": player.public_id,
        "rating": member.rating,
        "games": member.games,
        "provisional": not band,
        "band": band,
    }


def _game(game: Game, repeated: bool = False, ids: dict[int, str] | None = None) -> dict[str, Any]:
    ids = ids or dict(Player.objects.filter(pk__in=[game.red_id, game.black_id]).values_list("pk", "public_id"))
    is_rated = game.state == Game.State.RATED
    red, black = (
        {"id": ids[side.member], "before": side.before if is_rated else None, "after": side.after if is_rated else None}
        for side in queries.sides(game)
    )
    return {
        "game": game.pk,
        "state": game.state,
        "result": game.result,
        "red": red,
        "black": black,
        "repeated": repeated,
    }


def _site(request: HttpRequest, code: str) -> Room:
    return get_object_or_404(Room, code=code, is_site=True, organiser=caller(request))


def _players(*ids: str) -> list[Player]:
    found = {player.public_id: player.kept for player in Player.objects.filter(public_id__in=ids)}
    if found.keys() != set(ids):
        raise Http404
    return [found[each] for each in ids]


def _queue_state(room: Room, player: Player) -> dict[str, Any]:
    ticket = rooms.poll(room, player)
    if ticket is None:
        return {"state": "idle"}
    if ticket.game:
        return {"state": "matched", "match": _game(ticket.game)}
    return {"state": "waiting", "seconds": int((timezone.now() - ticket.since).total_seconds())}


@router.get("/ladder", response=responses(PageOut[PlaceOut]))
def ladder_leaderboard(request: HttpRequest, query: Query[BoardQuery]) -> dict[str, Any]:
    """The ladder's leaderboard, of those who have played their placement games."""
    return places(Member.objects.filter(is_placed=True), query)


@router.get("/ladder/players/{id}", response=responses(MemberHistoryOut))
def ladder_player(request: HttpRequest, id: str, query: Query[HistoryQuery]) -> dict[str, Any]:
    """A player's ladder rating and games."""
    player = shown_player(id)
    member = get_object_or_404(Member, player=player)
    played = queries.rated_games(player.pk)[query.offset : query.offset + query.limit]
    history = [
        {"at": own.game.started_at, "colour": "red" if own.colour == "r" else "black", "result": own.game.result}
        | {"opponent": opponent and opponent.public_id, "opponent_rating": theirs.before}
        | {"before": own.before, "after": own.after}
        for own, theirs, opponent in queries.with_opponents(player.pk, played)
    ]
    return _member(member, player) | {"history": history}


@sites.put("/{code}/players/{id}", response=responses(MemberOut))
def choose_start(request: HttpRequest, code: str, id: str, body: StartIn) -> dict[str, Any]:
    """Records a newcomer's choice of a start. It can't be changed. `code` is the site's, from its page on the desk."""
    room, (player,) = _site(request, code), _players(id)
    return _member(members.choose_start(caller(request), player, body.start, room), player)


@sites.put("/{code}/queue/{id}", response=responses(QueueOut))
def join_queue(request: HttpRequest, code: str, id: str) -> dict[str, Any]:
    """Puts a player into the site's queue. Doing it again changes nothing."""
    room, (player,) = _site(request, code), _players(id)
    rooms.join(caller(request), room, player)
    return _queue_state(room, player)


@sites.get("/{code}/queue/{id}", response=responses(QueueOut))
def get_match(request: HttpRequest, code: str, id: str) -> dict[str, Any]:
    """A player's match, once there is one. Ask every second or two: after ten minutes unasked, the wait ends."""
    return _queue_state(_site(request, code), *_players(id))


@sites.delete("/{code}/queue/{id}", response=responses(QueueOut))
def leave_queue(request: HttpRequest, code: str, id: str) -> dict[str, Any]:
    """Ends a player's wait. It is refused once an opponent has been found."""
    rooms.leave(caller(request), _site(request, code), *_players(id))
    return {"state": "idle"}


@sites.post("/{code}/games/{int:game}/result", response=responses(LadderGameOut))
def post_result(request: HttpRequest, code: str, game: int, body: ResultIn) -> dict[str, Any]:
    """Rates a game that the queue paired. A retry counts once, and a different result is refused."""
    room = _site(request, code)
    found = get_object_or_404(room.games, pk=game)
    return _game(found, games.post_result(caller(request), room, found, SCORES[body.result]))


@sites.post("/{code}/games", response=responses(LadderGameOut))
def post_game(request: HttpRequest, code: str, body: LadderGameIn) -> dict[str, Any]:
    """Rates a game that the site paired itself. A retry with the same key counts once."""
    room, (red, black) = _site(request, code), _players(body.red, body.black)
    game, repeated = games.post_game(caller(request), room, body.key, red, black, SCORES[body.result])
    return _game(game, repeated, {red.pk: red.public_id, black.pk: black.public_id})


@sites.post("/{code}/games/{int:game}/void", response=responses(LadderGameOut))
def void_game(request: HttpRequest, code: str, game: int, body: VoidIn) -> dict[str, Any]:
    """Voids a game and frees its players. If it was rated, what follows it is replayed."""
    found = get_object_or_404(_site(request, code).games, pk=game)
    games.settle(caller(request), found, None, body.reason)
    return _game(found)
