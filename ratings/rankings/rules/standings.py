"""Everyone's points and ranks are worked out on whole columns: loops would take a second over 100,000 players."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.rankings.rules.results import Placings, Row, Rules, Tie

Column = NDArray[np.int64]


class Totals(NamedTuple):
    player: Column
    points: Column
    events: Column  # all with points, whether or not they are among the best
    best: Column


def _column(values: Iterable[int]) -> Column:
    return np.fromiter(values, np.int64)


def results(rules: Rules, day: date, events: Iterable[Placings]) -> tuple[Column, Column]:
    """It returns the player and the points of each placing within the window."""
    (first, last), levels, unpaid = rules.window(day), list(rules.points), rules.last_ranks[-1] + 1
    counted = [event for event in events if first <= event.last_day <= last and event.level in levels]
    table = np.array([[rules.points_for(level, rank) for rank in range(unpaid + 1)] for level in levels])
    level = _column(levels.index(event.level) for event in counted).repeat([len(event.ranks) for event in counted])
    rank = _column(chain.from_iterable(event.ranks for event in counted))
    return _column(chain.from_iterable(event.players for event in counted)), table[level, rank.clip(max=unpaid)]


def totals(player: Column, points: Column, best: int) -> Totals:
    """It returns the sum of each player's `best` highest results."""
    most = points.max(initial=0)
    player, shortfall = np.divmod(np.sort(player * (most + 1) + (most - points)), most + 1)
    points = most - shortfall  # each player's results now stand together, the highest first
    players, starts, events = np.unique(player, return_index=True, return_counts=True)
    is_counted = np.arange(len(player)) - starts.repeat(events) < best
    return Totals(players, np.add.reduceat(points * is_counted, starts), events, points[starts])


def ranked(found: Totals, ties: Sequence[Tie]) -> list[Row]:
    """It goes by points, then by `ties`. Those still equal share a rank, and keep the order that they came in."""
    lowest_first = {Tie.BEST: -found.best, Tie.EVENTS: -found.events, Tie.FEWER_EVENTS: found.events}
    keys = np.array([-found.points, *(lowest_first[tie] for tie in ties)])
    order = np.lexsort(keys[::-1])  # which takes the deciding key last
    differs_from_above = np.diff(keys[:, order], prepend=1).any(axis=0)
    rank = np.maximum.accumulate(np.arange(1, len(order) + 1) * differs_from_above)
    return list(zip(rank.tolist(), *(column[order].tolist() for column in found), strict=True))


def ranking(rules: Rules, day: date, events: Iterable[Placings], players: Collection[int]) -> list[Row]:
    """`players` are those of one sex who may be ranked on that day."""
    player, points = results(rules, day, events)
    scores = (points > 0) & np.isin(player, _column(players))
    return ranked(totals(player[scores], points[scores], rules.best), rules.ties)
