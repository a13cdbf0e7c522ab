"""These queries gather what the engine needs for a ranking on a day."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from federation.audit.caching import cached
from federation.core.models import User
from federation.discipline.queries import left_off
from federation.register.models import Player
from federation.site.dated_tables.models import SUCCESSION, begun_by
from federation.site.permissions import Can, can
from ratings.rankings.ages import AgeBand
from ratings.rankings.models import EARLIEST, Edition, Finish, PointsTable, RankedEvent, Ranking
from ratings.rankings.rules import results as result_rules
from ratings.rankings.rules.results import Placings, Row

MOVEMENT_DAYS = 28  # where no earlier list is published


def visible_rankings(user: User | AnonymousUser | None = None) -> QuerySet[Ranking]:
    """Staff also see those that nobody has confirmed."""
    return Ranking.objects.all() if user and can(user, Can.SEE_STAFF_PAGES) else Ranking.objects.filter(is_public=True)


def tables_on(day: date, rankings: QuerySet[Ranking] | Sequence[Ranking]) -> list[PointsTable]:
    """It returns the one in force of each ranking. A ranking's first table has no first day, so there always is one."""
    begun = PointsTable.objects.filter(begun_by(day), ranking__in=rankings)
    oldest_first = begun.select_related("ranking", "host").order_by("ranking_id", *SUCCESSION)
    return list({table.ranking_id: table for table in oldest_first}.values())


def table_on(ranking: Ranking, day: date) -> PointsTable:
    return tables_on(day, [ranking])[0]


def levels() -> list[str]:
    """It returns those that any table has points for."""
    return sorted({level for table in PointsTable.objects.all() for level in table.rules.points})


def current_events() -> QuerySet[RankedEvent]:
    return RankedEvent.objects.filter(is_current=True)


def level_of(code: str) -> str:
    return current_events().filter(code=code).values_list("level", flat=True).first() or ""


def pays_for(table: PointsTable, level: str, host_id: int | None) -> bool:
    return level in table.rules.points and table.host_id in (None, host_id)


def events_for(table: PointsTable, day: date) -> QuerySet[RankedEvent]:
    events = current_events().filter(last_day__range=table.rules.window(day), level__in=table.rules.points)
    return events.filter(host=table.host_id) if table.host_id else events


def merged_records() -> dict[int, int]:
    """It returns each with the record that was kept."""
    return dict(Player.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into"))


def public_players() -> QuerySet[Player]:
    """A published list may name a record that has since been merged into a hidden one."""
    return Player.objects.filter(is_hidden=False).exclude(merged_into__is_hidden=True)


def shown_players(keys: Iterable[int]) -> dict[int, Player]:
    return public_players().select_related("unit").in_bulk(list(keys))


def placings_of(events: QuerySet[RankedEvent], kept: dict[int, int]) -> list[Placings]:
    """msgspec reads the lists of numbers several times as quickly as the field's own decoder."""
    rows = events.values_list("level", "last_day", Cast("players", TextField()), Cast("ranks", TextField()))
    read = msgspec.json.decode
    return [
        result_rules.with_merges(Placings(level, day, read(who), read(ranks)), kept) for level, day, who, ranks in rows
    ]


def placed_players(ages: AgeBand, year: int, sex: str) -> set[int]:
    """It returns everyone of those ages and that sex who has ever been placed, or has a merged record that may
    have been."""
    players = Player.objects.filter(ages.born(year), sex=sex)
    kept = Player.objects.filter(merged_into__isnull=False).values("merged_into")
    placed = Finish.objects.values("player").distinct()
    found = (players.filter(pk__in=placed), players.filter(pk__in=kept))
    return set().union(*(each.values_list("pk", flat=True) for each in found))


def rows_of(table: PointsTable, day: date, events: list[Placings], players: set[int]) -> list[Row]:
    from ratings.rankings.rules import standings  # NumPy takes 0.1 s to load, and most commands never need it

    return standings.ranking(table.rules, day, events, players)


def rows_on(table: PointsTable, day: date, sex: str, placed: set[int] | None = None) -> list[Row]:
    players = placed_players(table.ages, day.year, sex) if placed is None else placed
    return rows_of(table, day, placings_of(events_for(table, day), merged_records()), players - left_off(day))


def cached_rows(table: PointsTable, day: date, sex: str) -> list[Row]:
    year = day.year if any(table.ages) else EARLIEST.year  # with no limit on age, every year has the same players

    def compute() -> list[Row]:
        players = cached(("placed", table.ages, year, sex), lambda: placed_players(table.ages, year, sex), large=True)
        return rows_on(table, day, sex, players)

    return cached(("ranking", table.pk, day, sex), compute, large=True)


def row_of(rows: Iterable[Row], player: Player) -> Row | None:
    return next((row for row in rows if row[1] == player.pk), None)


def finishes_of(player: Player) -> list[Finish]:
    """It includes those of the records merged into this one: the better rank of each event."""
    own = Finish.objects.filter(player__in=[player.pk, *player.aliases.values_list("pk", flat=True)])
    worst_first = own.select_related("event").defer("event__players", "event__ranks").order_by("-rank")
    return list({finish.event_id: finish for finish in worst_first}.values())


def results_in(
    table: PointsTable, day: date, finishes: Iterable[Finish]
) -> list[tuple[result_rules.PointsResult, RankedEvent]]:
    paid = {each.event.code: each for each in finishes if pays_for(table, each.event.level, each.event.host_id)}
    results = (
        result_rules.PointsResult(code, each.event.level, each.last_day, each.rank) for code, each in paid.items()
    )
    return [(result, paid[result.event].event) for result in result_rules.explained(table.rules, day, results)]


def editions() -> QuerySet[Edition]:
    """Their rows are read only when they are asked for."""
    return Edition.objects.select_related("ranking").defer(*Edition.HEAVY)


def current_editions() -> QuerySet[Edition]:
    """It returns the latest revision of each list that has not been withdrawn, the latest day first."""
    return editions().filter(is_current=True)


def edition_before(ranking: Ranking, day: date) -> Edition | None:
    return current_editions().filter(ranking=ranking, day__lt=day).first()


def day_to_compare(ranking: Ranking, day: date) -> date:
    earlier = edition_before(ranking, day)
    return earlier.day if earlier else day - timedelta(MOVEMENT_DAYS)
