from django import template

from tournaments.tracks.table import track_of

register = template.Library()
register.filter("track", track_of)
