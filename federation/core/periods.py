"""Each list has its statistical period (art. 1, 2)."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

PATTERN = r"(?:19|2[0-9])[0-9]{2}-0[17]"


@dataclass(frozen=True, order=True)
class Period:
    """This is a half-year, named after the list that it produces."""

    index: int  # half-years since year 0

    @classmethod
    def named(cls, name: str) -> Self:
        if not re.fullmatch(PATTERN, name):
            raise ValueError(name)
        return cls(int(name[:4]) * 2 + name.endswith("07"))

    @classmethod
    def holding(cls, day: date) -> Self:
        """It returns the period whose results include this day."""
        return cls(day.year * 2 + day.month // 6 + 1)

    @classmethod
    def first_after(cls, day: date) -> Self:
        """It returns the first list that takes effect after this day."""
        return cls(day.year * 2 + (day.month - 1) // 6 + 1)

    @property
    def name(self) -> str:
        return f"{self.takes_effect:%Y-%m}"

    @property
    def takes_effect(self) -> date:
        year, half = divmod(self.index, 2)
        return date(year, 7 if half else 1, 1)

    @property
    def first_day(self) -> date:
        return self.previous.last_day + timedelta(days=1)

    @property
    def last_day(self) -> date:
        return (self.takes_effect - timedelta(days=1)).replace(day=1) - timedelta(days=1)

    @property
    def previous(self) -> "Period":
        return Period(self.index - 1)

    @property
    def next(self) -> "Period":
        return Period(self.index + 1)

    def __str__(self) -> str:
        return self.name
