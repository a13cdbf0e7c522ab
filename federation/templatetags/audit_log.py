from django import template

from federation.queries import titles_by_spelling
from federation.services import audit_words

register = template.Library()
register.simple_tag(titles_by_spelling, name="titles_by_spelling")
register.filter(audit_words.details_in_words)
register.filter(audit_words.raw_details)
