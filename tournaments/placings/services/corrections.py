"""A correction's preview shows the ranking points that it moves, and the published ranking lists that it changes."""

from collections.abc import Iterator, Set

from django.db.models import Q

from federation.register.models import Player
from ratings.national.closing.digests import digest
from ratings.pools.queries.players import with_aliases
from ratings.rankings.models import Finish, RankedEvent, Ranking
from ratings.rankings.queries import rankings
from ratings.rankings.services import editions
from tournaments.events.holdings import Holding, holding_sources
from tournaments.events.models import Event
from tournaments.placings.services import archive


def _codes(event: Event) -> set[str]:
    """The event's report may replace loaded ranks, or give them back."""
    loaded = RankedEvent.objects.filter(replaced_by=event.code).values_list("code", flat=True)
    return {event.code, archive.code_of(event.name, event.last_day), *loaded}


@holding_sources.register()
def holdings(event: Event | None, players: Set[int]) -> Iterator[Holding]:
    wanted = Q(event__code__in=_codes(event)) if event else Q(player__in=with_aliases(players))
    finishes = list(Finish.objects.filter(wanted).select_related("event").defer("event__players", "event__ranks"))
    people = Player.objects.select_related("merged_into").in_bulk({each.player_id for each in finishes})
    days = {each.last_day for each in finishes}
    tables = {day: rankings.tables_on(day, Ranking.objects.filter(is_public=True)) for day in days}
    for finish in finishes:
        player, ranked = people[finish.player_id].kept, finish.event
        for table in tables[finish.last_day]:
            points = table.rules.points_for(ranked.level, finish.rank)
            is_of_age = not any(table.ages) or Player.objects.filter(
                table.ages.born(finish.last_day.year), pk=player.pk
            )
            if points and rankings.pays_for(table, ranked.level, ranked.host_id) and is_of_age:
                yield Holding("points", player.public_id, player.name, table.ranking.code, f"{points} · {ranked.name}")
    if event:
        days |= set(RankedEvent.objects.filter(code__in=_codes(event)).values_list("last_day", flat=True))
    for edition in rankings.current_editions().filter(day__gte=min(days)).select_related("table") if days else ():
        first, last = edition.table.rules.window(edition.day)
        if any(first <= day <= last for day in days):
            rows = editions.worked_out(edition.ranking, edition.day, edition).rows
            if rows != edition.rows:
                yield Holding("ranking_list", "", str(edition.number), edition.ranking.code, digest(rows))
