"""The figures' charts are laid out here. The templates draw them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ratings.national.players.chart import BOTTOM, HEIGHT, LEFT, MAX_GRID_LINES, RIGHT, STEPS, TOP, WIDTH

BAR_ROOM, BAR_PITCH, LABEL_PITCH = 180, 24, 80


class ChartPoint(NamedTuple):
    """This is a rating list, the site's own or an imported one."""

    day: date
    name: str
    is_imported: bool = False


class Series(NamedTuple):
    path: str
    points: list[tuple[int, int, str, int]]  # x, y, list and rating


@dataclass(frozen=True)
class Lines:
    series: list[Series]
    grid: list[tuple[int, int]]  # height and rating
    labels: list[tuple[int, str]]


def lines(lists: Sequence[ChartPoint], histories: Sequence[Mapping[ChartPoint, int]]) -> Lines | None:
    """It returns several players' ratings on one scale. A line breaks at each of `lists` on which its player had
    no rating."""
    ratings = [rating for history in histories for rating in history.values()]
    if not ratings:
        return None
    step = next((step for step in STEPS if max(ratings) - min(ratings) <= step * MAX_GRID_LINES), STEPS[-1])
    floor, ceiling = min(ratings) // step * step, (max(ratings) // step + 1) * step
    days = [each.day for history in histories for each in history]
    first, last, before = min(days), max(days), dict(zip(lists[1:], lists, strict=False))

    def x(day: date) -> int:
        return LEFT + 8 + (day - first).days * (WIDTH - LEFT - RIGHT - 8) // max((last - first).days, 1)

    def y(rating: int) -> int:
        return TOP + (ceiling - rating) * (HEIGHT - TOP - BOTTOM) // (ceiling - floor)

    def series(history: Mapping[ChartPoint, int]) -> Series:
        own = sorted(history.items())
        moves = (f"{'L' if before.get(each) in history else 'M'}{x(each.day)} {y(rating)}" for each, rating in own)
        return Series(" ".join(moves), [(x(each.day), y(rating), each.name, rating) for each, rating in own])

    labels: list[tuple[int, str]] = []
    for day in sorted(days, reverse=True):
        if not labels or labels[-1][0] - x(day) >= LABEL_PITCH:
            labels.append((x(day), f"{day:%Y-%m}"))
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
