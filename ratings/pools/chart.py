"""A rating by events or games takes the shape that the national chart draws."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from ratings.national.players.chart import BOTTOM, HEIGHT, LEFT, MAX_GRID_LINES, RIGHT, STEPS, TOP, WIDTH

MAX_POINTS = 60


def chart(latest_first: Sequence[tuple[date, int, int]]) -> dict[str, Any] | None:
    """It is given each day with the ratings before and after. The line begins at the first rating before."""
    if not latest_first:
        return None
    line = [latest_first[-1][:2], *((day, after) for day, _before, after in reversed(latest_first))]
    lowest, highest = min(rating for _, rating in line), max(rating for _, rating in line)
    step = next((step for step in STEPS if highest - lowest <= step * MAX_GRID_LINES), STEPS[-1])
    floor, ceiling, last = lowest // step * step, (highest // step + 1) * step, len(line) - 1

    def height(rating: int) -> int:
        return TOP + (ceiling - rating) * (HEIGHT - TOP - BOTTOM) // (ceiling - floor)

    points = [
        {
            "x": LEFT + 8 + index * (WIDTH - LEFT - RIGHT - 18) // last,
            "y": height(rating),
            "period": day.isoformat(),
            "rating": rating,
            "title": "",
            "labelled": index in (0, last),
        }
        for index, (day, rating) in enumerate(line)
    ]
    path = "M" + " L".join(f"{point['x']} {point['y']}" for point in points)
    return {"points": points, "path": path, "grid": [(height(each), each) for each in range(floor, ceiling + 1, step)]}
