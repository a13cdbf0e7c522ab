"""An age is the one reached in the calendar year, so no list gives a birthday away."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _


class AgeBand(NamedTuple):
    youngest: int | None
    oldest: int | None

    def __str__(self) -> str:
        if self.youngest is None:
            return _("Any age") if self.oldest is None else _("%s and under") % self.oldest
        if self.oldest is None:
            return _("%s and over") % self.youngest
        return _("Aged %(youngest)s to %(oldest)s") % self._asdict()

    def born(self, year: int, field: str = "birth_date") -> Q:
        """Someone with no birth date is in no band that has a limit."""
        earliest = Q() if self.oldest is None else Q(**{f"{field}__gte": date(year - self.oldest, 1, 1)})
        latest = Q() if self.youngest is None else Q(**{f"{field}__lte": date(year - self.youngest, 12, 31)})
        return earliest & latest


BANDS = {
    **{f"u{age}": AgeBand(None, age) for age in (8, 10, 12, 14, 16, 18, 20)},
    **{f"s{age}": AgeBand(age, None) for age in (50, 60, 70)},
}


def band_choices() -> list[tuple[str, str]]:
    return [(code, str(band)) for code, band in BANDS.items()]
