"""No public list shows a birth date or a hidden player."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from federation.register.models import Player, Sex, Unit
from ratings.imported_lists import queries as old_lists
from ratings.imported_lists.models import OldEntry, OldList
from ratings.imported_lists.queries import published_lists
from ratings.national.models import ListEntry, Revision
from ratings.national.players.queries import entries_of
from ratings.national.queries import current_revisions
from ratings.pools.models import Rating
from ratings.rankings.ages import AgeBand
from ratings.rankings.models import Edition, Ranking
from ratings.rankings.queries import rankings
from ratings.rankings.queries.rankings import shown_players
from titles.statistics.charts import ChartPoint
from tournaments.events.models import Report
from tournaments.reports.models import Entrant

SHOWN = 100


class ListedPlayer(NamedTuple):
    rank: int
    player: Player
    figures: tuple[int | None, ...]  # the first decides the rank


def _places(rows: Iterable[Sequence[Any]]) -> list[ListedPlayer]:
    """Each row is a player's key and figures, the highest first."""
    found = list(rows)
    players, ranks = shown_players(row[0] for row in found), dict[int, int]()
    shown = enumerate((row for row in found if row[0] in players), 1)
    return [
        ListedPlayer(ranks.setdefault(row[1], position), players[row[0]], tuple(row[1:])) for position, row in shown
    ]


def _of_age(band: AgeBand, year: int, unit: Unit | None) -> Q:
    return band.born(year, "player__birth_date") & Q(player__is_hidden=False) & (Q(player__unit=unit) if unit else Q())


def listed_by_age(revision: Revision, sex: str, band: AgeBand, unit: Unit | None) -> list[ListedPlayer]:
    """Ages are those of the year in which the list takes effect. Most children are below the list's floor, so
    they are included, with no rank on the list."""
    entries = ListEntry.objects.filter(revision=revision, sex=sex, rank__gt=0)
    entries = entries.filter(_of_age(band, revision.period.takes_effect.year, unit))
    rows = entries.order_by("position").values_list("player", "rating", "rank", "listed")[:SHOWN]
    return _places((player, rating, rank if listed else None) for player, rating, rank, listed in rows)


def pool_by_age(pool: str, year: int, sex: str, band: AgeBand, unit: Unit | None) -> list[ListedPlayer]:
    ratings = Rating.objects.filter(_of_age(band, year, unit), pool=pool, player__sex=sex)
    return _places(ratings.order_by("-rating", "player_id").values_list("player", "rating")[:SHOWN])


def approved_in(year: int) -> QuerySet[Report]:
    return Report.objects.filter(state=Report.State.APPROVED, event__last_day__year=year)


def played_in(year: int) -> QuerySet[Any, Any]:
    """It works on every track, with a game over the board."""
    return Entrant.of_every_pool.filter(report__in=approved_in(year), games__gt=0).order_by()


def most_active(year: int, sex: str, unit: Unit | None) -> list[ListedPlayer]:
    """Pseudonymous events are left out, as they are from a player's own page."""
    entrants = played_in(year).filter(report__event__pseudonymous=False, player__is_hidden=False)
    entrants = entrants.filter(Q(player__sex=sex) if sex else Q(), Q(player__unit=unit) if unit else Q())
    totals = entrants.values(person=Coalesce("player__merged_into", "player")).annotate(
        played=Sum("games"), events=Count("report", distinct=True)
    )
    return _places(totals.order_by("-played", "-events", "person").values_list("person", "played", "events")[:SHOWN])


def _listed(source: Revision | OldList) -> ChartPoint:
    if isinstance(source, OldList):
        return ChartPoint(source.day, str(source), is_imported=True)
    return ChartPoint(source.period.takes_effect, source.list_name)


def rating_lists() -> list[ChartPoint]:
    """It returns the oldest first, with the imported ones."""
    return sorted([*map(_listed, current_revisions()), *map(_listed, published_lists())])


def ratings_of(player: Player) -> dict[ChartPoint, int]:
    imported = {_listed(entry.old_list): entry.rating for entry in old_lists.entries_of(player)}
    return imported | {_listed(revision): row.rating for revision, row in entries_of(player) if row and row.rating}


def first_on_lists() -> list[tuple[ChartPoint, Revision | OldList, list[list[ListEntry | OldEntry]]]]:
    """It returns the latest list first, each with its men and its women of rank 1, as it named them."""
    revisions, imported = list(current_revisions()), old_lists.published_lists()
    # The position is in the index, and nobody shares first place with a hundred others.
    entries = ListEntry.objects.filter(
        revision__in=revisions, sex__in=Sex.values, listed=True, position__lte=100, rank=1
    )
    old_entries = OldEntry.objects.filter(old_list__in=imported, sex__in=Sex.values, rank=1)
    firsts: dict[tuple[object, str], list[ListEntry | OldEntry]] = defaultdict(list)
    for entry in entries.order_by("position"):
        firsts[Revision(pk=entry.revision_id), entry.sex].append(entry)
    for old in old_entries.select_related("player__merged_into"):
        firsts[OldList(pk=old.old_list_id), old.sex].append(old)
    sources: list[Revision | OldList] = [*revisions, *imported]
    latest_first = sorted(sources, key=_listed, reverse=True)
    return [(_listed(each), each, [firsts[each, sex] for sex in Sex.values]) for each in latest_first]


def first_in_ranking(ranking: Ranking) -> list[tuple[Edition, list[list[tuple[Player | None, int]]]]]:
    editions = list(rankings.current_editions().filter(ranking=ranking))
    players = shown_players({key for edition in editions for rows in edition.leaders.values() for key, _points in rows})
    return [
        (edition, [[(players.get(key), points) for key, points in edition.leaders[sex]] for sex in Sex.values])
        for edition in editions
    ]
