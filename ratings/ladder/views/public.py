from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from federation.register.models import Player
from federation.rulebook.names import STARTS, band_name
from federation.rulebook.rules import Rulebook
from federation.web.panels import Panel, player_panels
from ratings.ladder import queries
from ratings.ladder import rules as ladder_rules
from ratings.ladder.models import Member
from ratings.ladder.services import rating
from ratings.national.signals import rules_panels
from ratings.pools.chart import MAX_POINTS, chart
from ratings.pools.queries import players
from ratings.pools.views import filtered_board


def leaderboard(request: HttpRequest) -> HttpResponse:
    rules, context = players.rulebook_on().rules, filtered_board(request, Member.objects.filter(is_placed=True))
    for _rank, member in context["board"].places:
        member.band = band_name(ladder_rules.band_of(member.rating, rules).code)
    context.update(tab="ladder", rules=rules, is_replaying=rating.replay.is_running())
    return render(request, "ratings/ladder/leaderboard.html", context)


@player_panels.register(order=35, system="ladder")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    member = Member.objects.filter(player=player).first()
    if member is None:
        return None
    games = queries.rated_games(player.pk)
    latest = [queries.own_first(game, player.pk)[0] for game in games[:MAX_POINTS]]
    context = {
        "progress": queries.progress(member, players.rulebook_on().rules),
        "chart": chart([(timezone.localdate(side.game.started_at), side.before, side.after) for side in latest]),
        "figures": "ratings/ladder/player_figures.html",
    }
    return Panel("ratings/ladder/player_panel.html", context)


@rules_panels.register(order=61, system="ladder")
def rules_panel(rules: Rulebook) -> Panel:
    bands = sorted(rules.ladder_bands.items(), key=lambda band: band[1])
    context = {
        "rules": rules,
        "starts": [(STARTS[code], rules.ladder_starts[code]) for code in STARTS],
        "k": sorted(rules.ladder_k.items()),
        "bands": [(band_name(code), lowest) for code, lowest in bands],
    }
    return Panel("ratings/ladder/rules_panel.html", context)
