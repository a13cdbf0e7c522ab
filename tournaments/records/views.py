from collections import Counter
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.site.permissions import Can, can
from federation.web.panels import Panel, player_panels
from federation.web.views import page_of
from ratings.pools.queries.players import sees_real_record
from tournaments.records import queries, timeline
from tournaments.records.queries import Outing, Tally, tally

LATEST, LATEST_LADDER_DAYS = 8, 3
OUTINGS_A_PAGE = 10
RIVALS = 8


def _outings(request: HttpRequest, player: Player) -> list[Outing]:
    """The family also sees its events under aliases, but only staff see who the opponents were."""
    return queries.outings_of(player, sees_real_record(request.user, player), _is_staff(request))


def _is_staff(request: HttpRequest) -> bool:
    return can(request.user, Can.SEE_STAFF_PAGES)


def _tallies(outings: list[Outing]) -> list[tuple[str, Tally]]:
    labels = {"": _("All"), "r": _("As Red"), "b": _("As Black")}
    return [(label, tally(outings, colour)) for colour, label in labels.items()]


@player_panels.register(order=1)
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    if not (outings := _outings(request, player)):
        return None
    # Weekly ladder games would push every competition off the page.
    ladder_days = [each for each in outings if each.kind == queries.LADDER][:LATEST_LADDER_DAYS]
    latest = [each for each in outings if each.event or each in ladder_days][:LATEST]
    items = timeline.items_of(player, latest, queries.opponents_in(latest), _is_staff(request))
    return Panel("tournaments/records/player_panel.html", {"timeline": items, "tallies": _tallies(outings)})


def _player(public_id: str) -> Player:
    return get_object_or_404(Player.objects.select_related("unit"), public_id=public_id).kept


def games(request: HttpRequest, public_id: str) -> HttpResponse:
    """The page has every game, or those of one `kind`, or with `versus` those against one player."""
    player, query, kind = _player(public_id), request.GET.get("q", "")[:100], request.GET.get("kind", "")
    outings = _outings(request, player)
    people = queries.opponents_in(outings)
    met = Counter(other for each in outings for game in each.games if (other := each.shown(people.get(game.opponent))))
    rival = _player(request.GET["versus"]) if request.GET.get("versus") else None
    if rival and rival.is_hidden and rival not in met:
        raise Http404
    if rival:
        outings = [each for each in outings if any(each.shown(people.get(g.opponent)) == rival for g in each.games)]
    kinds = {code: label for code, label in timeline.kinds_on().items() if any(each.kind == code for each in outings)}
    outings = [each for each in outings if each.kind == kind or kind not in kinds]
    page = page_of(request, outings, OUTINGS_A_PAGE)
    items = timeline.items_of(player, page.items, people, _is_staff(request))
    if rival:
        items = [replace(item, games=[game for game in item.games if game.opponent == rival]) for item in items]
        outings = [replace(each, games=[g for g in each.games if people.get(g.opponent) == rival]) for each in outings]
    context = {
        "player": player,
        "rival": rival,
        "query": query,
        "found": [other for other in find_players(query, RIVALS, with_hidden=False) if other != player],
        "rivals": met.most_common(RIVALS),
        "kinds": kinds,
        "kind": kind if kind in kinds else "",
        "tallies": _tallies(outings),
        "page": page,
        "timeline": items,
    }
    return render(request, "tournaments/records/games.html", context)
