"""This module covers the category rates as a table: a row for each category, a column for each title."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Place, UnreadableError, error
from federation.core.tables.numbers import read_int, read_percent
from federation.imports.table import each_line, read_table
from federation.rulebook.rules import Rulebook
from titles.norms import queries
from titles.rules.standards import NORM_TITLES, Rates, lowest_rating, percent, rate_of

MAX_CATEGORIES = 100
LOWEST_RATE = Fraction(1, 10)  # anything less is a slip, such as 0.76% for 76%
NO_NORM = {"", "-", "—", "–"}


def read_rate(text: str) -> Fraction:
    rate = Fraction(read_percent(text)) / 100
    if not LOWEST_RATE <= rate <= 1:
        raise UnreadableError(error("rate_out_of_range", text=text, least=percent(LOWEST_RATE)))
    return rate


def _read_line(values: Mapping[str, str]) -> list[Fraction | None]:
    category = int(values["due"])
    if read_int(values["category"]) != category:
        raise UnreadableError(error("rate_category", category=category, text=values["category"]))
    # The writer puts an apostrophe before a dash, so that it can't be taken for a formula.
    return [None if values[title].strip("' ") in NO_NORM else read_rate(values[title]) for title in NORM_TITLES]


def read_rates(data: bytes) -> tuple[Rates, list[str]]:
    """It returns the rates, and warnings about what was not read."""
    titles = queries.norm_titles()
    headers = {code: (title.name_zh, title.name_en, *title.spellings.splitlines()) for code, title in titles.items()}
    table = read_table(data, {"category": ("比赛等级", "等级"), **headers}, ["category", *NORM_TITLES])
    if len(table.lines) > MAX_CATEGORIES:
        raise RefusalError(_("The table can have at most %s categories.") % MAX_CATEGORIES)
    for category, line in enumerate(table.lines, 1):
        line.values["due"] = str(category)
    rows, faults = each_line(table.lines, _read_line), []
    columns = dict(zip(NORM_TITLES, zip(*rows, strict=True), strict=True))
    for code, column in columns.items():
        first = next((index for index, rate in enumerate(column) if rate), len(column) - 1)
        if first:
            closed = {"title": titles[code], "category": first + 1}
            table.warnings.append(_("%(title)s has no rate, and so no norm, below category %(category)s.") % closed)
        if None in column[first:]:
            faults.append(
                error("rate_missing", Place(table.lines[column.index(None, first)].place), title=str(titles[code]))
            )
    if faults:
        raise RefusalError(_("The rates were not changed."), faults[:20])
    return Rates(table=columns), table.warnings


def categories_shown(rates: Rates, rules: Rulebook) -> range:
    """The table goes as far as any rate changes."""
    if rates.table:
        return range(1, max(map(len, rates.table.values())) + 1)
    reach = max(rules.norm_targets[title] - lowest_rating(1, title, rules) for title in NORM_TITLES)
    return range(1, min(max(reach // rules.category_width + 2, 1), MAX_CATEGORIES) + 1)


def rate_rows(rates: Rates, rules: Rulebook) -> Iterator[list[object]]:
    """It returns what `read_rates` reads."""
    yield ["category", *NORM_TITLES]
    for category in categories_shown(rates, rules):
        yield [category, *(percent(rate_of(category, title, rates, rules)) for title in NORM_TITLES)]
