"""Unrated results are reviewed and published, and move no rating."""

from django.utils.translation import gettext as _

from tournaments.events.models import Event
from tournaments.reports.tracks.base import TrackHandler


class UnratedHandler(TrackHandler):
    def outcome(self, event: Event) -> str:
        return _("Approved. The results are public, and nothing is rated.")
