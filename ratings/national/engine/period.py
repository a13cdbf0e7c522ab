"""The opening list and the period's approved events give the new list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import date
from operator import attrgetter

from federation.core.periods import Period
from federation.rulebook.rules import Rulebook
from ratings.national.engine.event import event_line, performances
from ratings.national.engine.records import UNRATED, ChangeLine, EventResult, Kind, Outcome, Performance, RatingState
from ratings.national.engine.versions import engine_of


def event_order(event: EventResult) -> tuple[date, date, str]:
    return event.last_day, event.first_day, event.code


def idle_periods(last_played: date | None, imported_list: Period) -> int:
    """It returns an imported player's count of periods without a game."""
    return max(0, imported_list.index - Period.holding(last_played).index) if last_played else 0


def rate_period(
    opening: Mapping[int, RatingState],
    events: Iterable[EventResult],
    women: Set[int],
    placing_titles: Mapping[int, Sequence[str]],
    rules: Rulebook,
) -> Outcome:
    """`events` come in `event_order`, so that they can be streamed."""
    period = _PeriodInProgress(opening, women, rules)
    for event in _in_order(events):
        period.rate_event(event)
    period.apply_changes_or_inactivity()
    period.give_first_ratings()
    period.lift_for_titles(placing_titles)
    period.remove_below_the_floor()
    return period.outcome()


class _PeriodInProgress:
    def __init__(self, opening: Mapping[int, RatingState], women: Set[int], rules: Rulebook) -> None:
        self.women, self.rules, self.engine = women, rules, engine_of(rules)
        self.opening_ratings = {player: state.rating for player, state in opening.items() if state.rating is not None}
        self.states = {player: state for player, state in opening.items() if state.peak is not None}
        self.ledger: list[ChangeLine] = []
        self.changes: dict[int, int] = defaultdict(int)  # of every rated player who played
        self.pools: dict[int, list[Performance]] = defaultdict(list)  # toward a first rating

    def rate_event(self, event: EventResult) -> None:
        for performance in performances(event, self.opening_ratings, self.women, self.rules):
            if performance.rated:
                self.changes[performance.player] += self._rate(event, performance) if performance.games else 0
            elif performance.games:
                self.pools[performance.player].append(performance)

    def _rate(self, event: EventResult, performance: Performance) -> int:
        state = self.states[performance.player]
        line = event_line(event, performance, self.engine.k_factor(state, self.rules), self.rules)
        self.ledger.append(line)
        self.states[performance.player] = self.engine.counting(state, performance.games)
        return line.change

    def apply_changes_or_inactivity(self) -> None:
        for player, rating in self.opening_ratings.items():
            if player in self.changes:
                self._set_rating(player, self.engine.new_rating(rating, self.changes[player]), idle=0)
                continue
            idle = self.states[player].idle + 1
            self._set_rating(player, rating, idle)
            self._apply(self.engine.inactivity(player, rating, idle, self.rules))

    def give_first_ratings(self) -> None:
        for player, pool in self.pools.items():
            if line := self.engine.first_rating(player, pool, self.rules):
                peak = self.states.get(player, UNRATED).peak
                self.states[player] = RatingState(peak=peak, events=len(pool), games=line.games)
                self._apply(line)

    def lift_for_titles(self, placing_titles: Mapping[int, Sequence[str]]) -> None:
        for player, titles in placing_titles.items():
            self._apply(self.engine.lift(player, self.states.get(player, UNRATED), titles, self.rules))

    def remove_below_the_floor(self) -> None:
        for player, state in self.states.items():
            if state.rating is not None:
                self._apply(self.engine.floor_removal(player, state.rating, player in self.women, self.rules))

    def outcome(self) -> Outcome:
        for player, state in self.states.items():
            self.states[player] = self.engine.new_peak(state)
        self.ledger.sort(key=attrgetter("player"))  # stable: each player's lines stay in the order that they apply
        return Outcome(self.states, self.ledger)

    def _set_rating(self, player: int, rating: int, idle: int) -> None:
        state = self.states[player]
        self.states[player] = RatingState(rating, state.peak, state.events, state.games, idle)

    def _apply(self, line: ChangeLine | None) -> None:
        """It is for a line of whole points. A removal leaves only the peak."""
        if line is None:
            return
        self.ledger.append(line)
        state = self.states.get(line.player, UNRATED)
        if line.kind is Kind.REMOVAL:
            self.states[line.player] = RatingState(peak=state.peak)
        else:
            self.states[line.player] = state._replace(rating=(state.rating or 0) + line.change // 100)


def _in_order(events: Iterable[EventResult]) -> Iterable[EventResult]:
    latest = None
    for event in events:
        if latest and event_order(event) <= latest:
            raise ValueError(f"event {event.code} is out of order, and K depends on the order")
        latest = event_order(event)
        yield event
