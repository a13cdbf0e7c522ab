from datetime import date

import pytest

from federation.core.periods import Period


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [("2024-07", date(2023, 12, 1), date(2024, 5, 31)), ("2025-01", date(2024, 6, 1), date(2024, 11, 30))],
)
def test_both_boundary_days_are_inside(name, first, last):
    period = Period.named(name)
    assert (period.name, period.first_day, period.last_day) == (name, first, last)
    assert Period.holding(first) == Period.holding(last) == period


@pytest.mark.parametrize(("day", "name"), [(date(2024, 6, 30), "2024-07"), (date(2024, 7, 1), "2025-01")])
def test_the_first_list_after_a_day(day, name):
    assert Period.first_after(day).name == name


@pytest.mark.parametrize("name", ["2024-06", "2024-7", "24-07", "2024-07\n", ""])
def test_other_names_are_no_lists(name):
    with pytest.raises(ValueError):
        Period.named(name)
