from typing import Any

from django import template

from federation.core.periods import Period
from federation.imports.models import RegisterImport
from federation.rulebook.figures import SECTIONS, SWITCHES
from federation.rulebook.models import RulebookVersion
from federation.rulebook.text import as_text

register = template.Library()


@register.inclusion_tag("federation/rulebook/open_points.html")
def open_points() -> dict[str, Any]:
    """It returns what the regulation's text leaves open, for a new federation to confirm or change."""
    rules = RulebookVersion.objects.latest("number").rules
    marked = [figure for section in SECTIONS.values() for figure in section if figure.mark]
    imported = RegisterImport.objects.exclude(opening_list="").exclude(applied_at=None).first()
    return {
        "switches": [(figure, as_text(getattr(rules, figure.name))) for figure in SWITCHES],
        "figures": [(figure, as_text(getattr(rules, figure.name), figure.name)) for figure in marked],
        "first_list": Period.named(imported.opening_list).next if imported else "",
    }
