"""As a file, the category rates have a row for each category, a column for each title."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Place, UnreadableError, error
from federation.core.tables.chinese import in_chinese
from federation.core.tables.numbers import read_int, read_percent
from federation.imports.columns import Column
from federation.imports.importer import TableResource
from federation.imports.running import read_whole
from federation.rulebook.rules import Rulebook
from titles.norms import queries
from titles.rules.standards import NORM_TITLES, Rates, lowest_rating, percent, rate_of

MAX_CATEGORIES = 100
LOWEST_RATE = Fraction(1, 10)  # anything less is a slip, such as 0.76% for 76%


def read_rate(text: str) -> Fraction:
    rate = Fraction(read_percent(text)) / 100
    if not LOWEST_RATE <= rate <= 1:
        raise UnreadableError(error("rate_out_of_range", text=text, least=percent(LOWEST_RATE)))
    return rate


class RateResource(TableResource):
    def __init__(self) -> None:
        super().__init__()
        self.fields["category"] = Column(_("Category"), ("比赛等级", "等级"), read_int, required=True)
        for code, title in queries.norm_titles().items():
            self.fields[code] = Column(title, (title.name_zh, title.name_en, *title.spellings.splitlines()), read_rate)
        for name, column in self.fields.items():
            column.column_name, column.required = name, True  # A title needs its column, though not every cell.


def read_rates(data: bytes) -> tuple[Rates, list[str]]:
    resource = RateResource()
    rows, warnings = read_whole(resource, data)
    if len(rows) > MAX_CATEGORIES:
        raise RefusalError(_("The table can have at most %s categories.") % MAX_CATEGORIES)
    faults = [
        error("rate_category", Place(row.place), category=category, text=row.cells["category"])
        for category, row in enumerate(rows, 1)
        if row.values["category"] != category
    ]
    columns = {code: tuple(row.values[code] for row in rows) for code in NORM_TITLES}
    for code, column in columns.items():
        title = str(resource.columns[code].label)
        if first := next((index for index, rate in enumerate(column) if rate), len(column) - 1):
            closed = {"title": title, "category": first + 1}
            warnings.append(_("%(title)s has no rate, and so no norm, below category %(category)s.") % closed)
        if None in column[first:]:
            faults.append(error("rate_missing", Place(rows[column.index(None, first)].place), title=title))
    if faults:
        raise RefusalError(_("The rates were not changed."), faults[:20])
    return Rates(table=columns), warnings


def categories_shown(rates: Rates, rules: Rulebook) -> range:
    """The table goes as far as any rate changes."""
    if rates.table:
        return range(1, max(map(len, rates.table.values())) + 1)
    reach = max(rules.norm_targets[title] - lowest_rating(1, title, rules) for title in NORM_TITLES)
    return range(1, min(max(reach // rules.category_width + 2, 1), MAX_CATEGORIES) + 1)


def rate_rows(rates: Rates, language: str) -> Iterator[Sequence[object]]:
    rules = queries.rules_on(timezone.localdate())
    rows = [
        [category, *(percent(rate_of(category, title, rates, rules)) for title in NORM_TITLES)]
        for category in categories_shown(rates, rules)
    ]
    names = {code: title.name_zh for code, title in queries.norm_titles().items()}
    return in_chinese([["category", *NORM_TITLES], *rows], language, names)
