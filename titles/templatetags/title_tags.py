from django import template

from federation.core.findings import Finding
from titles.norms.wording import ARTICLES, Article

register = template.Library()


@register.filter
def article(finding: Finding) -> Article | None:
    return ARTICLES.get(finding.code)
