from collections.abc import Sequence
from typing import Any

from django import template

from federation.core.findings import Finding
from tournaments.events.queries import host_name
from tournaments.reports.display.crosstable import CrosstableRow

FINDINGS_SHOWN = 200

register = template.Library()
register.filter(host_name)


@register.filter
def on_page(figures: Sequence[Sequence[Any]], lines: Sequence[CrosstableRow]) -> list[Sequence[Any]]:
    """It returns those whose row, which comes first in each, is on the crosstable's page."""
    shown = {line.row.no for line in lines}
    return [each for each in figures if each[0].no in shown]


@register.filter
def first_findings(findings: Sequence[Finding], wants_all: object) -> Sequence[Finding]:
    return findings if wants_all else findings[:FINDINGS_SHOWN]
