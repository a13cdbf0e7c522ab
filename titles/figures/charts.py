"""The geometry of the figures' charts. The templates draw them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from federation.periods import Period
from ratings.chart import BOTTOM, HEIGHT, LEFT, MOST_GRID_LINES, MOST_LABELS, RIGHT, STEPS, TOP, WIDTH

BAR_ROOM, BAR_PITCH = 180, 24


class Series(NamedTuple):
    path: str
    points: list[tuple[int, int, Period, int]]  # x, y, list and rating


@dataclass(frozen=True)
class Lines:
    series: list[Series]
    grid: list[tuple[int, int]]  # height and rating
    labels: list[tuple[int, Period]]


def lines(histories: Sequence[Mapping[Period, int]]) -> Lines | None:
    """Several players' ratings on one scale. A line breaks where its player had no rating."""
    ratings = [rating for history in histories for rating in history.values()]
    if not ratings:
        return None
    step = next(step for step in STEPS if max(ratings) - min(ratings) <= step * MOST_GRID_LINES)
    floor, ceiling = min(ratings) // step * step, (max(ratings) // step + 1) * step
    indexes = [period.index for history in histories for period in history]
    first, last = min(indexes), max(indexes)

    def x(index: int) -> int:
        return LEFT + 8 + (index - first) * (WIDTH - LEFT - RIGHT - 8) // max(last - first, 1)

    def y(rating: int) -> int:
        return TOP + (ceiling - rating) * (HEIGHT - TOP - BOTTOM) // (ceiling - floor)

    def series(history: Mapping[Period, int]) -> Series:
        points = [(x(period.index), y(rating), period, rating) for period, rating in sorted(history.items())]
        moves = (f"{'L' if period.previous in history else 'M'}{left} {top}" for left, top, period, _rating in points)
        return Series(" ".join(moves), points)

    every = -(-(last - first + 1) // MOST_LABELS)
    labels = [(x(index), Period(index)) for index in range(last, first - 1, -every)]
    return Lines(list(map(series, histories)), [(y(each), each) for each in range(floor, ceiling + 1, step)], labels)


class Bar(NamedTuple):
    label: str
    value: int
    y: int
    width: int


@dataclass(frozen=True)
class Bars:
    title: str
    bars: list[Bar]
    height: int


def bars(title: str, values: Sequence[tuple[object, int]]) -> Bars | None:
    if not (most := max((value for _label, value in values), default=0)):
        return None
    drawn = [
        Bar(str(label), value, index * BAR_PITCH + 4, -(-value * BAR_ROOM // most))
        for index, (label, value) in enumerate(values)
    ]
    return Bars(title, drawn, len(drawn) * BAR_PITCH + 4)
