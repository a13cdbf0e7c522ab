"""Some titles are won by placing in a championship."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta


@dataclass(frozen=True)
class Placing:
    """This is a stated rank, a player's own or the team's, in the final stage of one championship."""

    event: int
    name: str
    last_day: date
    rank: int


@dataclass(frozen=True)
class Requirement:
    places: int
    times: int = 1
    years: int | None = None


def qualifying(latest: Placing, others: Sequence[Placing], needs: Requirement) -> tuple[Placing, ...]:
    """It returns the placings that meet the requirement with `latest` as the last of them, or none."""
    if latest.rank > needs.places:
        return ()
    earlier = [
        placing
        for placing in sorted(others, key=lambda placing: placing.last_day, reverse=True)
        if placing.event != latest.event
        and placing.rank <= needs.places
        and placing.last_day <= latest.last_day
        and (needs.years is None or latest.last_day <= placing.last_day + relativedelta(years=needs.years))
    ]
    found = (latest, *earlier[: needs.times - 1])
    return found if len(found) == needs.times else ()
