"""A projection says what an event would do to its players' ratings, before any list shows it."""

from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass
from datetime import date, timedelta

from federation.core.periods import Period
from federation.core.querysets import rows_for
from federation.register.models import Player, Sex
from federation.rulebook.queries import rulebook_for
from ratings.national import queries
from ratings.national.engine.arithmetic import performance, rounded
from ratings.national.engine.event import performances, scorecards
from ratings.national.engine.period import event_order, rate_period
from ratings.national.engine.records import UNRATED, ChangeLine, EventResult, Kind, RatingState
from ratings.national.engine.versions import engine_of
from ratings.national.models import LedgerLine, ListEntry, Result, Revision


@dataclass(frozen=True)
class Projection:
    basis: Revision
    is_opening_list: bool  # if not, that list isn't published yet, and the figures will move with it
    opening: dict[int, RatingState]
    women: Set[int]
    lines: dict[int, ChangeLine]  # the event's line, or the first rating that the period's games so far would give


def _period_so_far(
    period: Period, players: Set[int], until: date, own: EventResult | None = None
) -> tuple[list[EventResult], set[int]]:
    """It returns the players' approved events, in order, and everyone in them. They decide K, and pool into a
    first rating."""
    approved = queries.results_of(period).filter(last_day__lte=until).exclude(code=own.code if own else "")
    keys = approved.filter(participations__player__in=players).values("pk")
    events = [*filter(None, [own]), *(result.event for result in Result.objects.filter(pk__in=keys))]
    return sorted(events, key=event_order), {*players, *(p for each in events for game in each.games for p in game[:2])}


def _women(players: Set[int]) -> set[int]:
    return {key for (key,) in rows_for(Player.objects.filter(sex=Sex.WOMAN).values_list("pk"), "pk", players)}


def project(event: EventResult, women: Set[int] = frozenset(), entrants: Iterable[int] = ()) -> Projection | None:
    """`women` need only name those who are not in the register yet. `entrants` may have played no game."""
    period = Period.holding(event.last_day)
    basis = queries.current_revisions().filter(list_name__lt=period.name).last()
    if basis is None:
        return None
    players = {player for game in event.games for player in game[:2]}
    events, everyone = _period_so_far(period, players, period.last_day, event)
    opening, women = queries.standings(basis, {*everyone, *entrants}), {*women, *_women(everyone)}
    ledger = rate_period(opening, events, women, {}, rulebook_for(period).rules).ledger
    return Projection(basis, basis.period == period.previous, opening, women, _lines_of(event, players, ledger))


def _lines_of(event: EventResult, players: Set[int], ledger: Iterable[ChangeLine]) -> dict[int, ChangeLine]:
    return {
        line.player: line
        for line in ledger
        if line.player in players
        and (line.kind == Kind.FIRST_RATING or (line.kind, line.source) == (Kind.EVENT, event.code))
    }


@dataclass(frozen=True)
class EventChanges:
    is_official: bool
    projection: Projection
    performances: dict[int, int]

    def of(self, player: int) -> tuple[int | None, int | None, ChangeLine | None]:
        """It returns opening rating, performance and line."""
        opening = self.projection.opening.get(player, UNRATED)
        return opening.rating, self.performances.get(player), self.projection.lines.get(player)


def event_changes(result: Result, entrants: Collection[int]) -> EventChanges | None:
    """It comes from the published list where that used this result, and is otherwise projected."""
    event, period = result.event, Period.holding(result.last_day)
    revision, cards = queries.published(period), scorecards(result.event)
    official = bool(revision and result.pk in revision.latest_input("results"))
    if revision and revision.opening and official:
        ledger = LedgerLine.objects.filter(revision=revision, player__in=cards).values_list(*ChangeLine._fields)
        women = set(
            ListEntry.objects.filter(revision=revision, player__in=cards, sex=Sex.WOMAN).values_list(
                "player", flat=True
            )
        )
        lines = _lines_of(event, cards.keys(), map(ChangeLine._make, ledger))
        found: Projection | None = Projection(
            revision.opening, True, queries.standings(revision.opening, {*cards, *entrants}), women, lines
        )
    else:
        found = project(event, entrants=entrants)
    if found is None:
        return None
    ratings = {player: standing.rating for player, standing in found.opening.items() if standing.rating is not None}
    rules = rulebook_for(period).rules
    performed = {}
    for each in performances(event, ratings, found.women, rules):
        if each.games:
            performed[each.player] = performance(rounded(each.values, each.games), each.score, each.games, rules)
    return EventChanges(official, found, performed)


def ratings_and_k(day: date, players: Collection[int]) -> dict[int, tuple[int, int]]:
    """It returns the rating on the list in force, and the K of an event that ends on that day."""
    day = min(max(day, date(1950, 1, 1)), date(2900, 1, 1))
    in_force, period = queries.ratings_in_force(day, players), Period.holding(day)
    basis = queries.current_revisions().filter(list_name__lt=period.name).last() or queries.list_in_force(day)
    if basis is None:
        return {}
    events, everyone = _period_so_far(period, set(in_force), day - timedelta(days=1))
    opening, rules = queries.standings(basis, everyone), rulebook_for(period).rules
    engine, standings = engine_of(rules), dict(opening)
    for line in rate_period(opening, events, _women(everyone), {}, rules).ledger:
        if line.kind is Kind.EVENT:
            standings[line.player] = engine.counting(standings[line.player], line.games or 0)
    return {
        player: (rating, engine.k_factor(standings.get(player, UNRATED), rules)) for player, rating in in_force.items()
    }
