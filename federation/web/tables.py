"""Every list of the desk is a `DeskTable`, which gives it search, filters, sorting, a count, pages and export."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import django_filters
import django_tables2
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django_tables2.rows import BoundRow

from federation.site.switches import System, is_on
from federation.web.template_tags import day, moment
from federation.web.views import Page, page_of, page_of_annotated, page_url, table_download

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

EXPORT_BATCH = 500
MAX_EXPORTED = 20_000  # more would outlast a request
OfRecord = Callable[[Any], Any]


class Column(django_tables2.Column):
    """A column's value is plain text, which is also what is exported. The options say how the page dresses it.

    `url`, `note` (a second line) and `tag` (the CSS class of a coloured label) are functions of the record. A
    `template` is included in the value's place, with `record`. `style` is "number", or "short" for what must not wrap.
    A column of a `system` is left out, on the page and in the export, while that is switched off.
    """

    def __init__(
        self,
        verbose_name: "StrOrPromise",
        *,
        url: OfRecord | None = None,
        note: OfRecord | None = None,
        tag: OfRecord | None = None,
        template: str = "",
        style: str = "",
        system: System | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(verbose_name, default="", **kwargs)
        self.url, self.note, self.tag, self.template, self.style = url, note, tag, template, style
        self.system = system

    def render(self, value: object) -> object:
        if isinstance(value, bool):
            return _("Yes") if value else ""
        if isinstance(value, date):
            return moment(value) if isinstance(value, datetime) else day(value)
        return value


class Buttons(Column):
    def __init__(self, template: str) -> None:
        super().__init__("", template=template, orderable=False, exclude_from_export=True)


class DeskFilter(django_filters.FilterSet):
    """A filter's `initial` holds until the visitor chooses something else."""

    def __init__(self, data: Any, *args: Any, **kwargs: Any) -> None:
        data = data.copy()
        for name, each in self.base_filters.items():
            if "initial" in each.extra:
                data.setdefault(name, each.extra["initial"])
        super().__init__(data, *args, **kwargs)
        for each in self.filters.values():
            if isinstance(each, django_filters.ChoiceFilter):
                each.extra["empty_label"] = _("All")


class Heading(NamedTuple):
    label: str
    style: str
    sort_url: str
    direction: str


class Cell(NamedTuple):
    column: Column
    value: object
    url: str
    note: str
    tag: str | None


class DeskTable(django_tables2.Table):
    """A subclass declares its columns. One that the database can't sort by says `orderable=False`."""

    search_fields: Sequence[str] = ()
    search_hint: "StrOrPromise" = ""
    filterset: type[DeskFilter] | None = None
    empty: "StrOrPromise" = _("None.")
    export_name = "list"
    has_costly_annotations = False

    def __init__(self, request: HttpRequest, rows: QuerySet[Any], **kwargs: Any) -> None:
        self.request = request
        self.query = request.GET.get("q", "").replace("\0", "").strip()[:100]
        self.filters = self.filterset(request.GET, rows, request=request) if self.filterset else None
        if self.filters:
            rows = self.filters.qs if self.filters.is_valid() else rows.none()
        rows = self.search(rows, self.query) if self.query else rows
        off = [name for name, column in self.base_columns.items() if not is_on(column.system)]
        kwargs["exclude"] = [*kwargs.get("exclude", ()), *off]
        super().__init__(rows, order_by=request.GET.get("sort", "").split(",")[:1], **kwargs)
        rows = self.data.data
        # Equal rows keep one order, so that none is repeated or missed between pages.
        self.records = rows.order_by(*(rows.query.order_by or rows.model._meta.ordering), "pk")

    def search(self, rows: QuerySet[Any], query: str) -> QuerySet[Any]:
        """Each word must be in one of the `search_fields`."""
        for word in query.split() if self.search_fields else ():
            matching = Q.create([(f"{name}__icontains", word) for name in self.search_fields], Q.OR)
            rows = rows.filter(pk__in=rows.model._base_manager.filter(matching).values("pk"))
        return rows

    def prepare(self, records: Sequence[Any]) -> None:
        """A subclass can load here, in one query, what its columns need for a page or a batch of the export."""

    @cached_property
    def total(self) -> int:
        return self.records.count()

    def count_in_words(self) -> str:
        return _("%(total)s in all") % {"total": self.total}

    @cached_property
    def shown(self) -> Page:
        page = (page_of_annotated if self.has_costly_annotations else page_of)(self.request, self.records)
        self.prepare(page.items)
        return page

    @property
    def is_narrowed(self) -> bool:
        return bool(self.query or (self.filters and any(self.request.GET.get(name) for name in self.filters.filters)))

    def headings(self) -> Iterator[Heading]:
        for each in self.columns:
            url = page_url(self.request, sort=each.order_by_alias.next, page=None) if each.orderable else ""
            direction = "descending" if each.order_by_alias.is_descending else "ascending"
            yield Heading(each.column.header, each.column.style, url, direction if each.is_ordered else "")

    def lines(self) -> Iterator[tuple[Any, list[Cell]]]:
        for record in self.shown.items:
            yield record, [self._cell(each.column, record, value) for each, value in BoundRow(record, self).items()]

    @staticmethod
    def _cell(column: Column, record: Any, value: object) -> Cell:
        url, note = (read(record) if read else "" for read in (column.url, column.note))
        return Cell(column, value, url, note, column.tag(record) if column.tag else None)

    def export_rows(self) -> Iterator[Sequence[object]]:
        """A column with `visible=False` is only exported."""
        columns = [each for each in self.columns.iterall() if not each.column.exclude_from_export]
        yield [str(each.header) for each in columns]
        records = self.records.iterator(EXPORT_BATCH)
        while batch := list(islice(records, EXPORT_BATCH)):
            self.prepare(batch)
            for record in batch:
                values = map(BoundRow(record, self).get_cell_value, (each.name for each in columns))
                yield [value if value is None or isinstance(value, int) else str(value) for value in values]


def exported(request: HttpRequest, table: DeskTable) -> HttpResponse | None:
    """The answer is the table's file, if that is what was asked for."""
    if (extension := request.GET.get("export", "")) not in ("csv", "xlsx"):
        return None
    if table.total > MAX_EXPORTED:
        messages.error(request, _("At most %s rows are exported at once. Narrow the list first.") % MAX_EXPORTED)
        return redirect(request.path + page_url(request, export=None))
    return table_download(table.export_rows(), table.export_name, extension)


def table_page(
    request: HttpRequest, table: DeskTable, template: str = "table_page.html", **context: Any
) -> HttpResponse:
    """The template extends `table_page.html`, or includes `parts/table.html`."""
    return exported(request, table) or render(request, template, {"table": table, **context})
