from django import template

from federation.services import audit_words

register = template.Library()
register.filter(audit_words.details_in_words)
register.filter(audit_words.raw_details)
