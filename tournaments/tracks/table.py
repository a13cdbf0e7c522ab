from tournaments.models import Event, Track
from tournaments.tracks.base import TrackHandler
from tournaments.tracks.national import NationalHandler
from tournaments.tracks.open import OpenHandler
from tournaments.tracks.unrated import UnratedHandler

HANDLERS: dict[str, TrackHandler] = {
    Track.NATIONAL: NationalHandler(),
    Track.OPEN: OpenHandler(),
    Track.UNRATED: UnratedHandler(),
}


def handler_for(event: Event) -> TrackHandler:
    return HANDLERS[event.track]
