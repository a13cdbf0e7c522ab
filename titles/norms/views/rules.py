from federation.rulebook.rules import Rulebook
from federation.web.panels import Panel
from ratings.national.signals import rules_panels
from titles.norms import queries
from titles.norms.models import RateTable
from titles.rules.standards import decimal, percent


@rules_panels.register(order=20, system="national")
def rules_panel(rules: Rulebook) -> Panel:
    rates = RateTable.in_force().rates
    context = {
        "rules": rules,
        "flat_rate": percent(rates.flat) if rates.flat else "",
        "is_imported": bool(rates.table),
        "targets": [(title, rules.norm_targets[code]) for code, title in queries.norm_titles().items()],
        "least_rate": percent(rules.least_rate),
        "half_from": decimal(rules.half_point_from),
        "whole_from": decimal(rules.whole_point_from),
    }
    return Panel("titles/norms/rules_panel.html", context)
