from tournaments.events.models import Event, Track
from tournaments.reports.tracks.base import TrackHandler
from tournaments.reports.tracks.national import NationalHandler
from tournaments.reports.tracks.open import OpenHandler
from tournaments.reports.tracks.unrated import UnratedHandler

HANDLERS: dict[str, TrackHandler] = {
    Track.NATIONAL: NationalHandler(),
    Track.OPEN: OpenHandler(),
    Track.UNRATED: UnratedHandler(),
}


def handler_for(event: Event) -> TrackHandler:
    return HANDLERS[event.track]
