"""What an event would do to its players' ratings, before any list shows it."""

from collections.abc import Set
from dataclasses import dataclass

from federation.models import Player, Sex
from federation.periods import Period
from federation.queries import rulebook_for
from ratings import queries
from ratings.engine.period import event_order, rate_period
from ratings.engine.records import EventResult, Kind, Line, Standing
from ratings.models import Revision


@dataclass(frozen=True)
class Projection:
    basis: Revision
    is_opening_list: bool  # if not, that list isn't published yet, and the figures will move with it
    opening: dict[int, Standing]
    lines: dict[int, Line]  # the event's line, or the first rating that the period's games so far would give


def project(event: EventResult, women: Set[int]) -> Projection | None:
    """`women` need only name those who are not in the register yet."""
    period = Period.holding(event.last_day)
    basis = queries.current_revisions().filter(list_name__lt=period.name).last()
    if basis is None:
        return None
    players = {player for game in event.games for player in game[:2]}
    # The players' other events in the period decide K, and pool into a first rating.
    others = queries.results_of(period).exclude(code=event.code)
    keys = others.filter(participations__player__in=players).values("pk")
    events = sorted([event, *(result.event for result in others.filter(pk__in=keys))], key=event_order)
    everyone = {player for each in events for game in each.games for player in game[:2]}
    women = {*women, *Player.objects.filter(pk__in=everyone, sex=Sex.WOMAN).values_list("pk", flat=True)}
    opening = queries.standings(basis, everyone)
    ledger = rate_period(opening, events, women, {}, rulebook_for(period).rules).ledger
    lines = {
        line.player: line
        for line in ledger
        if line.player in players and (line.kind is Kind.FIRST_RATING or line.source == event.code)
    }
    return Projection(basis, basis.period == period.previous, opening, lines)
