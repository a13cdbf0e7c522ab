from django import template

from federation.audit.views.wording import details_in_words, raw_details
from federation.register.queries.titles import titles_by_spelling

register = template.Library()
register.simple_tag(titles_by_spelling, name="titles_by_spelling")
register.filter(details_in_words)
register.filter(raw_details)
