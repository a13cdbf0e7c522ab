"""A period: from the opening list and the approved events to the new list."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import date
from operator import itemgetter

from federation.periods import Period
from federation.rules import Rulebook
from ratings.engine.arithmetic import performance as performance_rating
from ratings.engine.arithmetic import rounded
from ratings.engine.event import Performance, event_line, performances
from ratings.engine.records import EventResult, Kind, Line, Outcome, Standing, standing_from

UNRATED = Standing()
BELOW_FLOOR = "floor"  # the source of a removal that is not for inactivity


def event_order(event: EventResult) -> tuple[date, date, str]:
    return event.last_day, event.first_day, event.code


def k_factor(standing: Standing, rules: Rulebook) -> int:
    if standing.peak is not None and standing.peak >= rules.k_top_rating:
        return rules.k_top
    if standing.events is None or standing.games is None:
        return rules.k_established
    is_new = standing.events < rules.new_events and standing.games < rules.new_games
    return rules.k_new if is_new else rules.k_established


def idle_periods(last_played: date | None, imported_list: Period) -> int:
    """An imported player's count of periods without a game."""
    return max(0, imported_list.index - Period.holding(last_played).index) if last_played else 0


def first_rating(player: int, pool: Sequence[Performance], rules: Rulebook) -> Line | None:
    games = sum(event.games for event in pool)
    score = sum(event.score for event in pool)
    if games < rules.first_rating_games or score < 2 * games * rules.first_rating_share:
        return None
    average = rounded(sum(event.values for event in pool), games)
    rating = rounded(2 * average + rules.first_rating_bonus * (score - games), 2)
    if rules.first_rating_by_table:
        rating = performance_rating(average, score, games, rules)
    return Line(player, Kind.FIRST_RATING, rating * 100, "", games, score, average)


def inactivity(player: int, rating: int, idle: int, rules: Rulebook) -> Line | None:
    """Art. 2."""
    if idle >= rules.removal_periods:
        return Line(player, Kind.REMOVAL, -rating * 100)
    deduction = rules.deductions.get(idle)
    return Line(player, Kind.INACTIVITY, -deduction * 100) if deduction else None


def lift(player: int, standing: Standing, titles: Iterable[str], rules: Rulebook) -> Line | None:
    """Art. 11."""
    figure, title = max((rules.lifts.get(title, 0), title) for title in titles)
    if not figure or (standing.rating is not None and max(standing.rating, standing.peak or 0) >= figure):
        return None
    return Line(player, Kind.TITLE_LIFT, (figure - (standing.rating or 0)) * 100, title)


def rate_period(
    opening: Mapping[int, Standing],
    events: Iterable[EventResult],
    women: Set[int],
    placing_titles: Mapping[int, Sequence[str]],
    rules: Rulebook,
) -> Outcome:
    """`events` come in `event_order`, so that they can be streamed."""
    ratings = {player: standing.rating for player, standing in opening.items() if standing.rating is not None}
    standings = {player: standing for player, standing in opening.items() if standing.peak is not None}
    ledger: list[Line] = []
    changes: dict[int, int] = {}  # of every rated player who played
    pools: dict[int, list[Performance]] = defaultdict(list)

    for event in _in_order(events):
        for performance in performances(event, ratings, women, rules):
            player = performance.player
            if not performance.rated:
                pools[player] += [performance] * bool(performance.games)
            elif performance.games:
                standing = standings[player]
                line = event_line(event, performance, k_factor(standing, rules), rules)
                ledger.append(line)
                changes[player] = changes.get(player, 0) + line.change
                standings[player] = counting(standing, performance.games)
            else:
                changes.setdefault(player, 0)

    for player, rating in ratings.items():
        _opening, peak, event_count, game_count, idle = standings[player]
        change = changes.get(player)
        idle = idle + 1 if change is None else 0
        if idle and (penalty := inactivity(player, rating, idle, rules)):
            ledger.append(penalty)
            change = penalty.change
        if idle >= rules.removal_periods:
            standings[player] = Standing(peak=peak)
        else:
            rating = rounded(rating * 100 + change, 100) if change else rating
            standings[player] = standing_from((rating, peak, event_count, game_count, idle))

    for player, pool in pools.items():
        if first := first_rating(player, pool, rules):
            ledger.append(first)
            standings[player] = Standing(
                first.change // 100, standings.get(player, UNRATED).peak, len(pool), first.games
            )

    for player, titles in placing_titles.items():
        standing = standings.get(player, UNRATED)
        if raised := lift(player, standing, titles, rules):
            ledger.append(raised)
            standings[player] = standing._replace(rating=(standing.rating or 0) + raised.change // 100)

    if rules.floor_removes:
        for player, standing in standings.items():
            if standing.rating is not None and standing.rating < rules.floor(player in women):
                ledger.append(Line(player, Kind.REMOVAL, -standing.rating * 100, BELOW_FLOOR))
                standings[player] = Standing(peak=standing.peak)

    for player, standing in standings.items():
        if standing.rating is not None and standing.rating > (standing.peak or 0):
            standings[player] = standing_from((standing.rating, standing.rating, *standing[2:]))

    ledger.sort(key=itemgetter(0))  # stable: each player's lines stay in the order that they apply
    return Outcome(standings, ledger)


def _in_order(events: Iterable[EventResult]) -> Iterable[EventResult]:
    latest = None
    for event in events:
        if latest and event_order(event) <= latest:
            raise ValueError(f"event {event.code} is out of order, and K depends on the order")
        latest = event_order(event)
        yield event


def counting(standing: Standing, games: int) -> Standing:
    rating, peak, events_before, games_before, idle = standing
    if events_before is None or games_before is None:
        return standing
    return standing_from((rating, peak, events_before + 1, games_before + games, idle))
