from django import template

from federation.findings import Finding
from titles.wording import ARTICLES, Article

register = template.Library()


@register.filter
def article(finding: Finding) -> Article | None:
    return ARTICLES.get(finding.code)
