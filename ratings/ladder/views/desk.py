from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.site.permissions import Can, can
from federation.site.public_url.queries import reachable_url
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from ratings.ladder.forms import RoomForm, SettleForm, SiteForm
from ratings.ladder.models import Game, Room
from ratings.ladder.services import games, rooms
from ratings.ladder.tables import GameTable, RoomTable

OPEN_GAMES_SHOWN = 200


def _room(request: UserRequest, pk: int) -> Room:
    room = get_object_or_404(Room, pk=pk)
    if not rooms.runs(request.user, room):
        raise PermissionDenied
    return room


def _named(found: QuerySet[Game]) -> QuerySet[Game]:
    return found.select_related("red__player", "black__player")


@allowed(Can.ORGANISE)
def room_list(request: UserRequest) -> HttpResponse:
    found = Room.objects.select_related("organiser")
    own = found if can(request.user, Can.REVIEW_REPORTS) else found.filter(organiser=request.user)
    return table_page(request, RoomTable(request, own), "ratings/ladder/rooms.html", title=_("Club nights"))


@allowed(Can.ORGANISE)
def new_room(request: UserRequest) -> HttpResponse:
    form = bind(RoomForm, request, initial={"name": _("Club night, %s") % timezone.localdate()})
    title = _("Open a club night")
    return form_page(
        request, form, lambda f: rooms.open_room(request.user, f.instance).desk_url, title=title, button=title
    )


@allowed(Can.REVIEW_REPORTS)
def new_site(request: UserRequest) -> HttpResponse:
    form, title = bind(SiteForm, request), _("Admit a playing site")
    return form_page(
        request, form, lambda f: rooms.open_room(request.user, f.instance).desk_url, title=title, button=title
    )


@allowed()
def room_desk(request: UserRequest, pk: int) -> HttpResponse:
    room = _room(request, pk)
    context = {
        "room": room,
        "unfinished": _named(room.games.filter(state__in=Game.OPEN)).order_by("state", "pk")[:OPEN_GAMES_SHOWN],
        "waiting": room.tickets.filter(game=None).count(),
        "reachable_url": reachable_url(request),
    }
    table = GameTable(request, _named(room.games.exclude(state__in=Game.OPEN)).order_by("-pk"))
    return table_page(request, table, "ratings/ladder/room_desk.html", **context)


@require_POST
@allowed()
@offers_next
def close(request: UserRequest, pk: int) -> HttpResponse:
    room = _room(request, pk)
    return perform(request, lambda: rooms.close_room(request.user, room), _("This room is closed."), room.desk_url)


@allowed()
def settle(request: UserRequest, pk: int, game_pk: int) -> HttpResponse:
    room = _room(request, pk)
    game = get_object_or_404(_named(room.games.all()), pk=game_pk)

    def submit(form: SettleForm) -> str:
        games.settle(request.user, game, **form.cleaned_data)
        return saved(request, room.desk_url)

    names = _("%(red)s (Red) against %(black)s (Black)") % {"red": game.red, "black": game.black}
    intro = " · ".join(filter(None, [names, game.get_state_display(), game.result]))
    return form_page(request, bind(SettleForm, request), submit, decides_on=game, title=_("Settle a game"), intro=intro)
