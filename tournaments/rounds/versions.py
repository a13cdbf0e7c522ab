"""Each live part of a page has a version, so that a phone which asks whether it has changed costs next to nothing."""

import hashlib
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.core.cache import caches
from django.utils.translation import get_language

from federation.audit.caching import cached
from tournaments.rounds.models import Play
from tournaments.rounds.queries import public_plays, shown

LAG_SECONDS = 0.3
KEPT_SECONDS = 5

_refreshing = threading.Lock()  # Concurrent requests share one computation.


def version_of(*facts: object) -> str:
    return hashlib.sha256(repr((get_language(), facts)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class SectionVersions:
    summary: str  # its round, and who plays in it
    whole: str
    cards: dict[int, str]  # by start number
    numbers: dict[int, int]  # by an entry's primary key


Versions = dict[int, SectionVersions]  # by a section's primary key


def _worked_out(play: Play) -> SectionVersions:
    """A card changes only with its own boards, or with the standings at the end of a round."""
    seen = shown(play)
    state = (play.event.name, seen.is_official, len(seen.rounds), seen.current_round, seen.planned_rounds)
    people = {row.no: (row.no, row.name, row.unit, row.team, seen.clubs.get(row.no)) for row in seen.draft.rows}
    cards: dict[int, list[object]] = {
        each.row.no: [
            state,
            len(people),
            people[each.row.no],
            each.rank,
            each.points,
            each.values,
            each.row.no in seen.withdrawn,
        ]
        for each in seen.placings
    }
    for round, boards in seen.rounds.items():
        for board in boards:
            sides = [(row.no, row.name) for row in (board.red, board.black) if row]
            for no, _name in sides:
                cards.setdefault(no, []).append((round, board.label, sides, board.score))
    hashed = {no: version_of(facts) for no, facts in cards.items()}
    teams = [(each.name, each.rank) for each in seen.teams]
    numbers = {entry: no for no, entry in seen.entries.items()}
    return SectionVersions(version_of(state, people), version_of(hashed, teams), hashed, numbers)


def exact(plays: Iterable[Play]) -> Versions:
    return {play.pk: cached(("versions", play.pk), partial(_worked_out, play), version=play.version) for play in plays}


def recent(competition: int) -> Versions:
    """A hall asks a hundred times a second. One request at a time asks the database, and the rest don't wait for it."""
    cache, key = caches["pages"], f"versions-{competition}-{get_language()}"

    def stored() -> tuple[Versions | None, bool]:
        found, at = cache.get(key, (None, 0))
        return found, time.monotonic() - at < LAG_SECONDS

    found, is_fresh = stored()
    if not is_fresh and _refreshing.acquire(blocking=found is None):
        try:
            found, is_fresh = stored()
            if not is_fresh:
                found = exact(public_plays().filter(section__competition=competition))
                cache.set(key, (found, time.monotonic()), min(KEPT_SECONDS, settings.PAGE_CACHE_SECONDS))
        finally:
            _refreshing.release()
    return found or {}
