from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import QuerySet

from federation.audit.caching import cached_table
from federation.core.periods import Period
from federation.core.querysets import rows_for
from federation.register.signals import rating_sources
from ratings.national.engine.records import RatingState, state_from
from ratings.national.models import ListEntry, Result, Revision

PENDING = (Revision.State.DRAFT, Revision.State.SIGNED)
STANDING_COLUMNS = ("rating", "peak", "total_events", "total_games", "idle")


def current_revisions() -> QuerySet[Revision]:
    """It returns what the public may see: each list's latest published revision, oldest list first."""
    return Revision.objects.filter(is_current=True).defer("inputs")


@cached_table
def published_revisions() -> Sequence[Revision]:
    """It includes the superseded ones, oldest first."""
    return list(Revision.objects.filter(state=Revision.State.PUBLISHED).defer("inputs"))


def published(period: Period) -> Revision | None:
    return current_revisions().filter(list_name=period.name).first()


def revisions_of(*periods: Period) -> list[Revision]:
    names = set(map(str, periods))
    return [revision for revision in published_revisions() if revision.list_name in names]


def pending(period: Period) -> Revision | None:
    return Revision.objects.filter(list_name=period.name, state__in=PENDING).first()


def pending_corrections() -> QuerySet[Revision]:
    """It returns the waiting revisions of published lists. They are signed and published together."""
    return Revision.objects.filter(state__in=PENDING, list_name__in=current_revisions().values("list_name"))


def next_period() -> Period | None:
    """It returns the first period whose list is not yet published."""
    latest = current_revisions().last()
    return latest.period.next if latest else None


def list_in_force(day: date) -> Revision | None:
    """It returns the latest published list that had taken effect by then, else the earliest there is."""
    lists = current_revisions()
    return lists.filter(list_name__lte=f"{day.year:04}-{day.month:02}").last() or lists.first()


def results_of(period: Period) -> QuerySet[Result]:
    return Result.objects.filter(is_current=True, last_day__range=(period.first_day, period.last_day))


def standings(revision: Revision, players: Iterable[int] | None = None) -> dict[int, RatingState]:
    rows = ListEntry.objects.filter(revision=revision).values_list("player", *STANDING_COLUMNS)
    return {row[0]: state_from(row[1:]) for row in rows_for(rows, "player", None if players is None else set(players))}


@rating_sources.register()
def ratings_in_force(day: date, players: Iterable[int]) -> dict[int, int]:
    revision = list_in_force(day)
    found = standings(revision, players) if revision else {}
    return {player: standing.rating for player, standing in found.items() if standing.rating is not None}
