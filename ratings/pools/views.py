from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.core.forms import ReasonForm
from federation.register.models import Player, Title
from federation.rulebook.rules import Rulebook
from federation.site.permissions import Can
from federation.web.panels import Panel, player_panels
from federation.web.views import Page, UserRequest, allowed, bind, form_page, page_url, saved
from ratings.national.signals import rules_panels
from ratings.pools import rules
from ratings.pools.chart import MAX_POINTS, chart
from ratings.pools.forms import BoardFilter
from ratings.pools.models import POOLS, Rating
from ratings.pools.queries import history, players, starts
from ratings.pools.queries.leaderboard import Leaderboard, board
from ratings.pools.services import profiles, rating


def filtered_board(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
    form = BoardFilter(request.GET)
    found = board(rows, request.GET.get("after", ""), **form.cleaned_data) if form.is_valid() else Leaderboard([], None)
    top = page_url(request, after=None) if request.GET.get("after") else ""
    page = Page(found.places, top, page_url(request, after=found.next) if found.next else "")
    return {"form": form, "board": found, "page": page, "pools": POOLS}


def leaderboard(request: HttpRequest, pool: str = rules.Pool.STANDARD) -> HttpResponse:
    if pool not in POOLS:
        raise Http404
    context = {"pool": pool, "name": POOLS[pool], "is_replaying": rating.replay.is_running()}
    return render(
        request, "ratings/pools/leaderboard.html", context | filtered_board(request, Rating.objects.filter(pool=pool))
    )


@player_panels.register(order=30, system="open")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    real_record = players.sees_real_record(request.user, player)
    ratings = {each.pool: each for each in Rating.objects.filter(player=player)}
    if not (real_record or ratings):
        return None
    rulebook = players.rulebook_on().rules
    context: dict[str, Any] = {"figures": "ratings/pools/player_figures.html", "rules": rulebook}
    if not ratings:
        context["start"] = starts.fixed_starts([player.pk], rulebook)[player.pk]
        return Panel("ratings/pools/player_panel.html", context)
    context["is_replaying"], context["pools"] = rating.replay.is_running(), []
    for pool in (each for each in POOLS if each in ratings):
        steps = history.steps_of(player, pool, real_record).values_list("event__result__last_day", "before", "after")
        k = rules.k_at(ratings[pool].peak, rulebook.open_k)
        context["pools"].append({"rating": ratings[pool], "k": k, "chart": chart(list(steps[:MAX_POINTS]))})
    return Panel("ratings/pools/player_panel.html", context)


@rules_panels.register(order=60, system="open")
def rules_panel(rules: Rulebook) -> Panel:
    titles = Title.objects.in_bulk(rules.open_starts, field_name="code")
    lowest_first = sorted(rules.open_starts.items(), key=lambda each: each[1])
    by_grade = [(titles[code], start) for code, start in lowest_first if code in titles]
    return Panel(
        "ratings/pools/rules_panel.html", {"rules": rules, "starts": by_grade, "k": sorted(rules.open_k.items())}
    )


@allowed(Can.VERIFY_GRADES)
def set_hidden(request: UserRequest, pk: int, hidden: bool) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)

    def submit(form: ReasonForm) -> str:
        profiles.set_hidden(request.user, player, hidden, form.cleaned_data["reason"])
        return saved(request, player.get_absolute_url())

    title = _("Hide from the public") if hidden else _("Show to the public again")
    intro = (
        _(
            "%s: only staff and the player's own account see a hidden player. No rating changes. "
            "National lists, national events and disciplinary notices keep the name."
        )
        % player
    )
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=intro, button=title)
