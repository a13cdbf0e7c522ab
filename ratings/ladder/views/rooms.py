"""A club night shows on each player's phone, and on the wall."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from federation.register.models import Player
from federation.rulebook.names import STARTS
from federation.site.public_url import qr_codes
from federation.site.public_url.queries import reachable_url
from federation.web.views import UserRequest, allowed, perform
from ratings.ladder import queries
from ratings.ladder.models import Game, Member, Room
from ratings.ladder.services import games, members, rooms
from ratings.national.engine.records import WIN
from ratings.pools.queries import players

OWN_SCORES = {"won": 2, "drew": 1, "lost": 0}
CHOSEN = "ladder_player"  # in the session, since brothers and sisters share an account but not a phone


def _night(code: str) -> Room:
    return get_object_or_404(Room, code=code, is_site=False)


def _named(family: list[Player], public_id: str) -> Player | None:
    """Only an account with one player need not say whom it means."""
    found = [player for player in family if player.public_id == public_id or not public_id]
    return found[0] if len(found) == 1 else None


def _player(request: UserRequest) -> Player:
    """An action names its player, so that a page which is still open never acts for another."""
    if player := _named(players.players_of(request.user), request.POST.get("player", "")):
        return player
    raise Http404


def _seat_url(room: Room, player: Player) -> str:
    return f"{room.get_absolute_url()}?{urlencode({'player': player.public_id})}"


def _seat(room: Room, player: Player) -> dict[str, Any]:
    ticket, rules = rooms.poll(room, player), players.rulebook_on().rules
    member = Member.objects.filter(player=player).first()
    if member is None:
        return {"stage": "start", "starts": [(code, name, rules.ladder_starts[code]) for code, name in STARTS.items()]}
    seat: dict[str, Any] = {"stage": "waiting" if ticket else "idle", "progress": queries.progress(member, rules)}
    game = ticket.game if ticket else queries.games_of(player.pk).filter(room=room).order_by("pk").last()
    if game:
        ((own, theirs, opponent),) = queries.with_opponents(player.pk, [game])
        seat.update(game=game, own=own, opponent=opponent, entered=game.reported_by == player.pk)
        seat["stage"] = "game" if game.state in Game.OPEN else "idle"
        seat["their_rating"] = opponent and Member.objects.get(pk=theirs.member).rating
        seat["own_result"] = next((name for name, score in OWN_SCORES.items() if score == own.score), "")
    elif ticket:
        seat["seconds"] = int((timezone.now() - ticket.since).total_seconds())
    # While this stays the same, a poll leaves the page alone, so that no tap falls on a button being replaced.
    seat["version"] = f"{game.pk}-{game.state}-{game.score}-{member.rating}" if game else seat["stage"]
    return seat


@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    found, family = _night(code), players.players_of(request.user)
    player = _named(family, request.GET.get("player") or request.session.get(CHOSEN, "")) or _named(family, "")
    context: dict[str, Any] = {"room": found, "player": player, "family": family if len(family) > 1 else ()}
    context |= _seat(found, player) if player else {}
    if "version" not in request.GET:
        if player and len(family) > 1:
            request.session[CHOSEN] = player.public_id
        return render(request, "ratings/ladder/room.html", context)
    if player is None:
        return HttpResponseClientRefresh()
    if request.GET["version"] == context.get("version"):
        return HttpResponse(status=204)
    return render(request, "ratings/ladder/seat.html", context)


@require_POST
@allowed()
def act(request: UserRequest, code: str, action: str) -> HttpResponse:
    found, player = _night(code), _player(request)
    actions = {
        "start": lambda: members.choose_start(request.user, player, request.POST.get("start", ""), found),
        "join": lambda: rooms.join(request.user, found, player),
        "leave": lambda: rooms.leave(request.user, found, player),
    }
    return perform(request, actions[action], "", _seat_url(found, player))


@require_POST
@allowed()
def report(request: UserRequest, code: str, pk: int) -> HttpResponse:
    found, player, said = _night(code), _player(request), request.POST.get("result", "")
    game = get_object_or_404(found.games, pk=pk)
    if said == "dispute":
        return perform(request, lambda: games.dispute(request.user, game, player), "", _seat_url(found, player))
    if said not in OWN_SCORES:
        raise Http404
    score = OWN_SCORES[said] if game.red_id == player.pk else WIN - OWN_SCORES[said]
    return perform(request, lambda: games.report(request.user, game, score, player), "", _seat_url(found, player))


@never_cache
def wall(request: HttpRequest, code: str) -> HttpResponse:
    found = _night(code)
    playing = list(found.games.filter(state__in=Game.OPEN).order_by("board"))
    shown = players.shown_players(key for game in playing for key in (game.red_id, game.black_id))
    context = {
        "room": found,
        "boards": [(game, shown.get(game.red_id), shown.get(game.black_id)) for game in playing],
        "waiting": found.tickets.filter(game=None).count(),
        "standings": queries.standings(found),
    }
    if "tables" in request.GET:
        return render(request, "ratings/ladder/wall_tables.html", context)
    return render(request, "ratings/ladder/wall.html", context | {"reachable_url": reachable_url(request)})


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_codes.for_screen(request, _night(code).get_absolute_url())
