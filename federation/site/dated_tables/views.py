from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from federation.core.checksums import checksum_of
from federation.site.dated_tables.forms import DatedTableForm, as_text
from federation.site.dated_tables.models import DatedTable
from federation.web.panels import Panel
from federation.web.submissions import merging
from federation.web.views import form_page, saved

Form = TypeVar("Form", bound=DatedTableForm)
TEMPLATE = "federation/site/edit_table.html"


def editor(
    request: HttpRequest,
    form: Form,
    versions: QuerySet[Any],
    save: Callable[[Form], tuple[DatedTable, str]],
    effect: Callable[[Form], Panel] | None = None,
    **context: Any,
) -> HttpResponse:
    """Only the table that has just been previewed can be saved. `save` gives it, and the URL to go on to."""
    context["versions"] = list(versions.select_related("created_by").order_by("-pk"))

    def submit(form: Form) -> str | HttpResponse:
        figures = [form.cleaned_data[field.name] for field in form.short_fields]
        seen = checksum_of([len(context["versions"]), repr(form.content), *map(str, figures)])
        if request.POST.get("save") == seen:
            table, next_url = save(form)
            _tell_of_later_tables(request, table)
            return saved(request, next_url)
        header, *rows = form.rows(form.content)
        shown = {"header": header, "seen": seen, "panels": [effect(form)] if effect else [], **_compared(form, rows)}
        return render(request, TEMPLATE, {**context, **shown, "form": form, "opened_with": merging.opened_with([form])})

    return form_page(request, form, submit, TEMPLATE, **context)


def _compared(form: DatedTableForm, rows: list[Sequence[object]]) -> dict[str, Any]:
    """One changed figure is easily missed in a long table, so new rows are marked, and those that go are named."""
    before, after = form.initial["lines"].splitlines()[1:], as_text(rows).splitlines()
    return {
        "rows": [(row, as_text([row]) not in before) for row in rows],
        "dropped": [line for line in before if line not in after],
    }


def _tell_of_later_tables(request: HttpRequest, table: DatedTable) -> None:
    later = table.versions().filter(is_replaced=False, valid_from__gt=table.valid_from or date.min)
    kept = _("The table from %s was kept, and takes over on that day. To change it, save a table for that same day.")
    messages.warning(request, "\n".join(kept % day for day in sorted({str(each.valid_from) for each in later})))
