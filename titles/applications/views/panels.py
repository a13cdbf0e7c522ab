from typing import Any

from django.http import HttpRequest

from federation.accounts.permissions import represents
from federation.register.models import Player
from federation.register.queries.titles import awards_of
from federation.site.switches import is_on
from federation.web.panels import Panel, player_panels
from ratings.pools.queries.players import hidden_among
from titles.applications.progress import progress_of_player
from titles.certificates.grade_design import has_grade_design
from titles.certificates.queries import event_of
from titles.grades.progress import is_amateur
from titles.norms.permissions import sees_papers
from titles.norms.queries import standing_norms
from tournaments.events.models import Event

SHOWN = 20


def _events_of_grades(player: Player) -> dict[int, Event | None]:
    earned = [award for award in awards_of(player) if has_grade_design(award)]
    return {award.pk: event_of(award) for award in earned} if earned and not hidden_among([player.pk]) else {}


@player_panels.register(order=20)
def player_panel(request: HttpRequest, player: Player) -> Panel:
    user = request.user
    context: dict[str, Any] = {
        "awards": awards_of(player),
        "events": _events_of_grades(player),
        "applies": represents(user, player),
        "sees_papers": sees_papers(user, player),
    }
    return Panel("titles/applications/player_panel.html", context | (_norms(player) if is_on("national") else {}))


def _norms(player: Player) -> dict[str, Any]:
    found = progress_of_player(player)
    context: dict[str, Any] = {"roads": [road for road in found if road.norms or not is_amateur(player)]}
    on_a_road = {norm.pk for road in found for norm in road.norms}
    context["earlier"] = standing_norms().filter(player=player).exclude(pk__in=on_a_road)
    attempts = player.attempts.filter(calculation__is_current=True).select_related("title", "calculation__event")
    latest = attempts.order_by("-calculation__event__last_day")[:SHOWN]
    context["near_misses"] = [attempt for attempt in latest if attempt.measure.is_near_miss]
    return context
