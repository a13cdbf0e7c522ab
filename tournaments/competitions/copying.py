"""Last year's competition becomes this year's: its dates, its birth years and the years in its names move on."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Any

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def years_later(day: date, years: int) -> date:
    year = day.year + years
    return day.replace(year=year, day=min(day.day, calendar.monthrange(year, day.month)[1]))


@dataclass(frozen=True)
class Shift:
    years: int
    days: timedelta  # whole weeks, so that a weekend stays a weekend

    @classmethod
    def to_next(cls, first_day: date, today: date) -> "Shift":
        """The first edition that is still to come."""
        shifts = (cls(n, timedelta(weeks=round((years_later(first_day, n) - first_day).days / 7))) for n in count(1))
        return next(shift for shift in shifts if first_day + shift.days >= today)

    def applied_to(self, values: dict[str, Any]) -> dict[str, Any]:
        """`values` are a form's initial data."""
        return {name: self._moved(name, value) for name, value in values.items()}

    def _moved(self, name: str, value: Any) -> Any:
        if name == "name":
            return YEAR.sub(lambda year: str(int(year[0]) + self.years), value)
        if not isinstance(value, date):
            return value
        return years_later(value, self.years) if name.startswith("born_") else value + self.days
