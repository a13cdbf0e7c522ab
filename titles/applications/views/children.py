from collections.abc import Sequence

from federation.register.models import Player
from federation.web.panels import Panel
from titles.applications.models import Application
from titles.applications.progress import progress_towards_titles
from titles.norms.queries import standing_norms
from tournaments.families.signals import child_panels


@child_panels.register(order=20, system="national")
def own_applications(players: Sequence[Player]) -> dict[int, Panel]:
    in_hand = Application.objects.filter(player__in=players, state__in=Application.OPEN)
    applications = list(in_hand.select_related("player", "title", "unit"))
    roads = progress_towards_titles(standing_norms().filter(player__in=players))
    panels = {}
    for player in players:
        own = [each for each in applications if each.player == player]
        ready = [road for road in roads if road.player == player and road.invites and not road.application]
        if own or ready:
            panels[player.pk] = Panel("titles/applications/child_panel.html", {"applications": own, "ready": ready})
    return panels
