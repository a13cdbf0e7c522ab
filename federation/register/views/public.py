from django.db.models import Exists, F, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from federation.accounts.models import Claim
from federation.register.models import Player, Unit
from federation.register.queries.titles import awards_shown, best_titles, held_today
from federation.register.queries.units import find_unit
from federation.register.signals import newcomer_finders
from federation.web import panels as web_panels
from federation.web.views import page_of_players

SUGGESTIONS = 8
UNIT_TITLES = 30


def player_search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:100]
    size = SUGGESTIONS if "suggest" in request.GET else 50
    page = page_of_players(request, query, size)
    titles = best_titles(timezone.localdate(), [player.pk for player in page.items])
    found = [(player, titles.get(player.pk, "")) for player in page.items]
    newcomers = [each for find in newcomer_finders.all() for each in find(query)][:size] if page.number == 1 else []
    template = (
        "federation/register/suggestions.html" if "suggest" in request.GET else "federation/register/player_search.html"
    )
    return render(request, template, {"query": query, "page": page, "found": found, "newcomers": newcomers})


def player(request: HttpRequest, public_id: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("unit"), public_id=public_id)
    awards = held_today(player)
    panels = web_panels.player_panels.collect(request, player)
    own = player.claims.filter(user=request.user.pk, state=Claim.State.CONFIRMED) if request.user.pk else None
    context = {"player": player, "awards": awards, "panels": panels, "is_own": own is not None and own.exists()}
    context["summary"] = next((each.context["summary"] for each in panels if "summary" in each.context), player.unit)
    return render(request, "federation/register/player.html", context)


def units(request: HttpRequest) -> HttpResponse:
    with_players = Unit.objects.filter(Exists(Player.objects.filter(unit=OuterRef("pk"))))
    return render(request, "federation/register/public_units.html", {"units": with_players})


def unit(request: HttpRequest, name: str) -> HttpResponse:
    found = find_unit(name)
    if found is None:
        # An old list keeps the name that a unit had then.
        return redirect("units")
    awards = awards_shown().filter(player__unit=found).select_related("player", "title")
    context = {
        "unit": found,
        "awards": awards.order_by("-title__level", F("awarded_on").desc(nulls_last=True), "pk")[:UNIT_TITLES],
        "panels": web_panels.unit_panels.collect(request, found),
    }
    return render(request, "federation/register/unit.html", context)
