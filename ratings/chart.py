"""The geometry of a player's chart. The template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from federation.periods import Period

WIDTH, HEIGHT = 480, 200
LEFT, RIGHT, TOP, BOTTOM = 46, 30, 24, 26
STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_GRID_LINES, MOST_LABELS = 4, 5


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    period: Period
    rating: int
    labelled: bool
    title: str
    deduction: int


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    path: str
    grid: list[tuple[int, int]]  # height and rating


def chart(
    ratings: Sequence[tuple[Period, int]], titles: Mapping[Period, str], deductions: Mapping[Period, int]
) -> Chart | None:
    if len(ratings) < 2:
        return None
    lowest, highest = min(r for _, r in ratings), max(r for _, r in ratings)
    step = next(step for step in STEPS if highest - lowest <= step * MOST_GRID_LINES)
    floor, ceiling = lowest // step * step, (highest // step + 1) * step
    first, last = ratings[0][0].index, ratings[-1][0].index
    every = -(-(last - first + 1) // MOST_LABELS)

    def height(rating: int) -> int:
        return TOP + (ceiling - rating) * (HEIGHT - TOP - BOTTOM) // (ceiling - floor)

    points: list[Point] = []
    path = []
    for period, rating in ratings:
        x = LEFT + 8 + (period.index - first) * (WIDTH - LEFT - RIGHT - 8) // (last - first)
        # The line breaks where the player had no rating.
        path.append(f"{'L' if points and points[-1].period == period.previous else 'M'}{x} {height(rating)}")
        labelled = (last - period.index) % every == 0
        points.append(
            Point(x, height(rating), period, rating, labelled, titles.get(period, ""), deductions.get(period, 0))
        )
    return Chart(points, " ".join(path), [(height(rating), rating) for rating in range(floor, ceiling + 1, step)])
