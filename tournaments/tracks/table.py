"""The three tracks, and which one an event is on."""

from tournaments.models import Event
from tournaments.tracks.base import Track
from tournaments.tracks.national import NationalTrack
from tournaments.tracks.open import OpenTrack
from tournaments.tracks.unrated import UnratedTrack

NATIONAL, OPEN, UNRATED = NationalTrack(), OpenTrack(), UnratedTrack()
TRACKS: dict[str, Track] = {track.key: track for track in (NATIONAL, OPEN, UNRATED)}


def track_of(event: Event) -> Track:
    return OPEN if event.is_open else UNRATED if event.is_unrated else NATIONAL
