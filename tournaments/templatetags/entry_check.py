from collections.abc import Iterable

from django import template

from tournaments.checks.eligibility import Condition

register = template.Library()


@register.filter
def blocking(conditions: Iterable[Condition]) -> list[Condition]:
    return [condition for condition in conditions if condition.blocks]
