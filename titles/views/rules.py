"""The titles' part of the public rules page."""

from federation.extensions import Panel
from federation.rules import Rulebook
from ratings.extensions import rules_panels
from titles import queries
from titles.models import RateTable
from titles.rules.standards import decimal, percent


@rules_panels.register(order=20)
def rules_panel(rules: Rulebook) -> Panel:
    rates = RateTable.objects.latest().rates
    context = {
        "rules": rules,
        "flat_rate": percent(rates.flat) if rates.flat else "",
        "is_imported": bool(rates.table),
        "targets": [(title, rules.norm_targets[code]) for code, title in queries.norm_titles().items()],
        "least_rate": percent(rules.least_rate),
        "half_from": decimal(rules.half_point_from),
        "whole_from": decimal(rules.whole_point_from),
    }
    return Panel("titles/rules_panel.html", context)
