from django import template

from ratings.imported_lists.queries import published_lists

register = template.Library()
register.simple_tag(published_lists, name="imported_lists")
