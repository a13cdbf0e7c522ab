"""Results that are reviewed and published, and move no rating."""

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Event
from tournaments.tracks.base import Track


class UnratedTrack(Track):
    key = "unrated"
    events = Q(is_unrated=True)
    review_heading = gettext_lazy("Unrated events to review")

    def outcome(self, event: Event) -> str:
        return _("Approved. The results are public, and move no rating.")
