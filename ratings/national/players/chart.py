"""A player's chart is laid out here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from federation.core.periods import Period

WIDTH, HEIGHT = 480, 200
LEFT, RIGHT, TOP, BOTTOM = 46, 30, 24, 26
STEPS = (10, 20, 50, 100, 200, 500, 1000)
MAX_GRID_LINES, MAX_LABELS = 4, 5
LABEL_WIDTH = 78


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    period: Period | str  # the year and month of an imported list
    rating: int
    labelled: bool
    title: str
    deduction: int
    is_imported: bool = False


@dataclass(frozen=True)
class Chart:
    points: list[Point]
    path: str
    grid: list[tuple[int, int]]  # height and rating
    imported_path: str = ""


def _months(day: date) -> int:
    return day.year * 12 + day.month


def chart(
    ratings: Sequence[tuple[Period, int]],
    titles: Mapping[Period, str],
    deductions: Mapping[Period, int],
    imported: Sequence[tuple[date, int]] = (),
) -> Chart | None:
    """Both the site's own ratings and those of `imported` lists come oldest first."""
    dated = sorted([*imported, *((period.takes_effect, rating) for period, rating in ratings)])
    if len(dated) < 2:
        return None
    lowest, highest = min(r for _, r in dated), max(r for _, r in dated)
    step = next(step for step in STEPS if highest - lowest <= step * MAX_GRID_LINES)
    floor, ceiling = lowest // step * step, (highest // step + 1) * step
    first, last = _months(dated[0][0]), _months(dated[-1][0])
    every = -(-((last - first) // 6 + 1) // MAX_LABELS)

    def height(rating: int) -> int:
        return TOP + (ceiling - rating) * (HEIGHT - TOP - BOTTOM) // (ceiling - floor)

    def across(day: date) -> int:
        return LEFT + 8 + (_months(day) - first) * (WIDTH - LEFT - RIGHT - 8) // max(last - first, 1)

    points: list[Point] = []
    path = []
    for period, rating in ratings:
        x = across(period.takes_effect)
        # The line breaks where the player had no rating.
        path.append(f"{'L' if points and points[-1].period == period.previous else 'M'}{x} {height(rating)}")
        labelled = (ratings[-1][0].index - period.index) % every == 0
        points.append(
            Point(x, height(rating), period, rating, labelled, titles.get(period, ""), deductions.get(period, 0))
        )
    line = points[:1] if imported and ratings and imported[-1][0] < ratings[0][0].takes_effect else []
    for day, rating in reversed(imported):
        labelled = all(abs(point.x - across(day)) >= LABEL_WIDTH for point in points if point.labelled)
        points.append(Point(across(day), height(rating), f"{day:%Y-%m}", rating, labelled, "", 0, is_imported=True))
        line.append(points[-1])
    grid = [(height(rating), rating) for rating in range(floor, ceiling + 1, step)]
    return Chart(points, " ".join(path), grid, " ".join(f"{'L' if n else 'M'}{p.x} {p.y}" for n, p in enumerate(line)))
