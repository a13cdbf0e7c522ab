from collections.abc import Sequence

from federation.register.models import Player
from federation.web.panels import Panel
from titles.grades import progress
from tournaments.families.signals import child_panels


@child_panels.register(order=10, system="grades")
def next_grades(players: Sequence[Player]) -> dict[int, Panel]:
    return {
        each.player.pk: Panel("titles/grades/child_panel.html", {"standing": each})
        for each in progress.standings([player for player in players if progress.is_amateur(player)])
    }
