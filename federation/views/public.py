from django.conf import settings
from django.db.models import Exists, F, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from federation import extensions
from federation.models import Claim, Player, Unit
from federation.queries import awards_shown, best_titles, find_unit, held_today
from federation.traditional import to_traditional
from federation.views.base import page_of_players

SUGGESTIONS = 8
UNIT_TITLES = 30


def player_search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:100]
    size = SUGGESTIONS if "suggest" in request.GET else 50
    page = page_of_players(request, query, size)
    titles = best_titles(timezone.localdate(), [player.pk for player in page.items])
    found = [(player, titles.get(player.pk, "")) for player in page.items]
    template = "federation/suggestions.html" if "suggest" in request.GET else "federation/player_search.html"
    return render(request, template, {"query": query, "page": page, "found": found})


def player(request: HttpRequest, public_id: str) -> HttpResponse:
    player = get_object_or_404(Player.objects.select_related("unit"), public_id=public_id)
    awards = held_today(player)
    panels = extensions.player_panels.collect(request, player)
    own = player.claims.filter(user=request.user.pk, state=Claim.State.CONFIRMED) if request.user.pk else None
    context = {"player": player, "awards": awards, "panels": panels, "is_own": own is not None and own.exists()}
    return render(request, "federation/player.html", context)


def units(request: HttpRequest) -> HttpResponse:
    with_players = Unit.objects.filter(Exists(Player.objects.filter(unit=OuterRef("pk"))))
    return render(request, "federation/units.html", {"units": with_players})


def unit(request: HttpRequest, name: str) -> HttpResponse:
    found = find_unit(name)
    if found is None:
        # An old list keeps the name that a unit had then.
        return redirect("units")
    awards = awards_shown().filter(player__unit=found).select_related("player", "title")
    context = {
        "unit": found,
        "awards": awards.order_by("-title__level", F("awarded_on").desc(nulls_last=True), "pk")[:UNIT_TITLES],
        "panels": extensions.unit_panels.collect(request, found),
    }
    return render(request, "federation/unit.html", context)


def guide(request: HttpRequest, name: str) -> HttpResponse:
    """The guides are the project's own docs, which a wheel carries inside the package."""
    folder = next(
        path for path in (settings.PACKAGE / "guides", settings.PACKAGE.parent / "docs/guides") if path.is_dir()
    )
    page = folder / f"{name}.{'zh' if request.LANGUAGE_CODE.startswith('zh') else 'en'}.md"
    if not page.is_file():
        raise Http404
    text = page.read_text("utf-8")
    text = to_traditional(text) if request.LANGUAGE_CODE == "zh-hant" else text
    html = mark_safe(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))
    return render(request, "federation/guide.html", {"title": text.splitlines()[0].lstrip("# "), "html": html})


def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    if code not in dict(settings.LANGUAGES):
        raise Http404
    target = request.GET.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    response = redirect(target if is_ours else "home")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response
