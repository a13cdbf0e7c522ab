from dataclasses import dataclass
from datetime import date

from federation.register.models import Player
from ratings.national import queries
from ratings.national.engine.explain import own_games
from ratings.national.models import ListEntry, Result, Revision


@dataclass(frozen=True)
class PlayedGame:
    result: Result
    round: int
    opponent: int
    colour: str
    score: int


def games_of(player: Player) -> list[PlayedGame]:
    """It returns games over the board in approved events, the latest event first."""
    results = Result.objects.filter(is_current=True, participations__player=player).order_by("-last_day", "code")
    return [PlayedGame(result, *game) for result in results for game in own_games(result.event, player.pk)]


def forfeits_of(player: Player, first_day: date, last_day: date) -> list[tuple[str, str]]:
    """It returns the code and name of each event of those days with a forfeit that the player won or lost."""
    results = Result.objects.filter(is_current=True, last_day__range=(first_day, last_day)).order_by("last_day")
    return [
        (code, name)
        for code, name, unplayed in results.values_list("code", "name", "unplayed").iterator()
        if any((who, kind) == (player.pk, "forfeit") for who, _round, kind in unplayed)
    ]


def entries_of(player: Player) -> list[tuple[Revision, ListEntry | None]]:
    """It returns every published list, oldest first."""
    revisions = [revision for revision in queries.published_revisions() if revision.is_current]
    entries = {entry.revision_id: entry for entry in ListEntry.objects.filter(revision__in=revisions, player=player)}
    return [(revision, entries.get(revision.pk)) for revision in revisions]
