"""A player's calculation on a published list, and the outlook for the lists to come."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from federation.core.periods import Period
from federation.discipline.queries import not_playing
from federation.register.models import Player, Sex
from federation.rulebook.queries import rulebook_for
from federation.rulebook.rules import Rulebook
from ratings.national import queries
from ratings.national.closing.inputs import placing_awards
from ratings.national.engine.explain import Explanation, explain
from ratings.national.engine.period import event_order
from ratings.national.engine.records import RatingState
from ratings.national.models import ListEntry, Result, Revision


@dataclass(frozen=True)
class Calculation:
    period: Period
    opening: Revision
    rules: Rulebook
    steps: Explanation
    results: dict[str, Result]  # by code
    names: dict[int, tuple[str, str]]  # public ID and name


def _everyone(player: Player, results: Iterable[Result]) -> set[int]:
    return {player.pk, *(each for result in results for game in result.games for each in game[:2])}


def _calculate(
    player: Player,
    period: Period,
    opening: Revision,
    results: Sequence[Result],
    people: Iterable[tuple[int, str, str, str]],
    titles: Sequence[str],
    rules: Rulebook,
) -> Calculation:
    known = {key: (public_id, name, sex) for key, public_id, name, sex in people}
    women = {key for key, person in known.items() if person[2] == Sex.WOMAN}
    events = sorted((result.event for result in results), key=event_order)
    steps = explain(player.pk, queries.standings(opening, _everyone(player, results)), events, women, titles, rules)
    names = {key: person[:2] for key, person in known.items()}
    return Calculation(period, opening, rules, steps, {result.code: result for result in results}, names)


def published_calculation(player: Player, revision: Revision) -> Calculation | None:
    """It works from the inputs that the revision stands for. None for an imported list."""
    if revision.opening is None:
        return None
    pinned = revision.latest_input("results")
    period = revision.period
    own = Result.objects.filter(participations__player=player, last_day__range=(period.first_day, period.last_day))
    results = [result for result in own if result.pk in pinned]
    everyone = _everyone(player, results)
    entries = ListEntry.objects.filter(revision=revision, player__in=everyone)
    titles = [title for holder, title in revision.latest_input("awards") if holder == player.pk]
    people = list(entries.values_list("player", "public_id", "name", "sex"))
    # A correction that moved nothing may have brought in an opponent who has no row.
    unlisted = everyone - {person[0] for person in people}
    people += Player.objects.filter(pk__in=unlisted).values_list("pk", "public_id", "name", "sex")
    return _calculate(player, period, revision.opening, results, people, titles, revision.rulebook.rules)


def projected_calculation(player: Player, period: Period, basis: Revision) -> Calculation:
    """It works from the events approved so far. It reads no draft list."""
    results = list(queries.results_of(period).filter(participations__player=player))
    people = Player.objects.filter(pk__in=_everyone(player, results)).values_list("pk", "public_id", "name", "sex")
    titles = list(placing_awards(period).filter(player=player).values_list("title__code", flat=True))
    return _calculate(player, period, basis, results, people, titles, rulebook_for(period).rules)


def idle_calculation(entry: ListEntry, period: Period, basis: Revision) -> Calculation:
    """It returns the projection for a player with no event and no lift, which needs nothing but the row on `basis`."""
    key, rules = entry.player_id, rulebook_for(period).rules
    standing = RatingState(*(getattr(entry, column) for column in queries.STANDING_COLUMNS))
    steps = explain(key, {key: standing}, [], {key} if entry.sex == Sex.WOMAN else set(), [], rules)
    return Calculation(period, basis, rules, steps, {}, {})


@dataclass(frozen=True)
class InactivityWarning:
    period: Period
    deduction: int | None  # none where the rating would be removed

    @property
    def deadline(self) -> date:
        return self.period.last_day


class Inactivity:
    """It says who loses points, or the rating, unless they play in the period now running."""

    def __init__(self, latest: Revision) -> None:
        self.listed, self.running = latest.period, Period.holding(timezone.localdate())
        self.rules = rulebook_for(self.running).rules

    def warning(self, idle: int, last_played: date | None) -> InactivityWarning | None:
        """It is for a rated player. `idle` is the latest list's count, and `last_played` the day of any later event."""
        last_active = Period.holding(last_played).index if last_played else self.listed.index - idle
        periods = self.running.index - last_active
        if periods == self.rules.removal_periods:
            return InactivityWarning(self.running, None)
        if periods < self.rules.removal_periods and periods in self.rules.deductions:
            return InactivityWarning(self.running, self.rules.deductions[periods])
        return None


def inactivity_warnings(latest: Revision, players: Iterable[int]) -> dict[int, InactivityWarning]:
    standings = queries.standings(latest, set(players) - not_playing())
    rated = {key: s for key, s in standings.items() if s.rating is not None}
    since = Result.objects.filter(is_current=True, last_day__gt=latest.period.last_day)
    played = since.filter(participations__player__in=rated).order_by("last_day")
    last_played, inactivity = dict(played.values_list("participations__player", "last_day")), Inactivity(latest)
    return {key: found for key, s in rated.items() if (found := inactivity.warning(s.idle, last_played.get(key)))}
