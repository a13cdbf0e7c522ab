from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber

from ratings.national.engine.arithmetic import rounded
from ratings.national.models import ListEntry, Revision

BEST_OF_UNIT = 5
SHOWN = ("player_id", "public_id", "name", "sex", "unit", "title", "rating", "change", "games", "rank", "position")


def listed(revision: Revision, sex: str, unit: str = "", title: str = "", activity: str = "") -> QuerySet[ListEntry]:
    entries = ListEntry.objects.filter(revision=revision, sex=sex, listed=True).order_by("position")
    wanted = {"unit": unit, "title": title}
    entries = entries.filter(**{name: value for name, value in wanted.items() if value})
    if activity:
        entries = entries.filter(idle=0) if activity == "active" else entries.filter(idle__gt=0)
    return entries


def in_view(entries: QuerySet[ListEntry], revision: Revision, show: str) -> QuerySet[ListEntry]:
    """It returns the biggest gains, the new entries, or else all."""
    if show == "gains":
        return entries.filter(change__gt=0).order_by("-change", "position")
    if show == "new":
        earlier = ListEntry.objects.filter(revision=revision.opening_id or 0, player=OuterRef("player"), listed=True)
        return entries.exclude(Exists(earlier)) if revision.opening_id else entries.none()
    return entries


def shown(entries: QuerySet[ListEntry]) -> QuerySet[ListEntry, Any]:
    """It returns the columns that a page shows, by name."""
    return entries.values_list(*SHOWN, named=True)


class ListPageRow(NamedTuple):
    entry: Any  # an Entry, or some of its columns by name
    title: str
    places_gained: int | None


def with_movement(entries: Sequence[Any], revision: Revision, titles: Mapping[str, str]) -> list[ListPageRow]:
    players = [entry.player_id for entry in entries]
    earlier = ListEntry.objects.filter(revision=revision.opening_id or 0, player__in=players)
    ranks = {
        (key, sex): rank for key, sex, rank, listed in earlier.values_list("player", "sex", "rank", "listed") if listed
    }
    rows = []
    for entry in entries:
        before = ranks.get((entry.player_id, entry.sex))
        rows.append(
            ListPageRow(entry, titles.get(entry.title, ""), before - entry.rank if before and entry.rank else None)
        )
    return rows


def unit_standings(entries: QuerySet[ListEntry]) -> list[dict[str, Any]]:
    """It goes by the average of each unit's best five. Units with fewer listed players follow."""
    placed = entries.annotate(
        place=Window(RowNumber(), partition_by=F("unit"), order_by="position"),
        players=Window(Count("position"), partition_by=F("unit")),
    )
    # Only columns of the index by unit, so that the whole list's rows are neither read nor sorted.
    sizes = dict(placed.filter(place__lte=BEST_OF_UNIT).values_list("position", "players"))
    units: dict[str, list[Any]] = {}
    for entry in entries.filter(position__in=list(sizes)):
        units.setdefault(entry.unit, []).append(entry)
    standings = [
        {
            "unit": unit,
            "players": sizes[top[0].position],
            "best": top[0],
            "average": rounded(sum(e.rating for e in top), len(top)),
        }
        for unit, top in units.items()
    ]
    return sorted(standings, key=lambda row: (-min(row["players"], BEST_OF_UNIT), -row["average"], row["unit"]))
