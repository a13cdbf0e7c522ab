from collections.abc import Sequence

from federation.register.models import Player
from federation.register.queries.titles import is_grade
from federation.web.panels import Panel
from titles.grades import progress
from tournaments.families.signals import child_panels


@child_panels.register(order=10, system="grades")
def next_grades(players: Sequence[Player]) -> dict[int, Panel]:
    return {
        each.player.pk: Panel("titles/grades/child_panel.html", {"standing": each})
        for each in progress.standings(players)
        if each.grade is None or is_grade(each.grade)
    }
