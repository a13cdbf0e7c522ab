"""This module covers the promotion table, and recording grades that were decided elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.forms import uploaded_or_typed
from federation.imports.views.flow import start_page
from federation.register.queries.titles import titles_by_code
from federation.site.dated_tables.models import SUCCESSION
from federation.site.dated_tables.views import table_saved
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, number_in, table_download
from titles.grades import queries
from titles.grades.forms import PromotionTableForm
from titles.grades.importers import GradeImporter
from titles.grades.models import PromotionTable
from titles.grades.services.tables import save_table
from titles.grades.table_file import read_steps, table_rows
from titles.rules.promotions import PromotionRules


def _asked_for(request: HttpRequest) -> PromotionTable:
    version = PromotionTable.objects.filter(pk=number_in(request, "version", 0)).first()
    return version or queries.table_on(timezone.localdate())


def promotion_table(request: HttpRequest) -> HttpResponse:
    version, titles, levels = _asked_for(request), titles_by_code(), queries.levels()
    steps = sorted(version.table.steps, key=lambda step: (levels.get(step.held, -1), step.percent))
    rows = [{"held": titles.get(step.held), "percent": step.percent, "earns": titles[step.earns]} for step in steps]
    context = {"version": version, "rows": rows, "versions": PromotionTable.objects.order_by(*SUCCESSION).reverse()}
    return render(request, "titles/grades/table.html", context)


def table_file(request: HttpRequest, extension: str) -> HttpResponse:
    rows = table_rows(_asked_for(request).table, request.GET.get("lang", ""))
    return table_download(rows, "promotion-table", extension)


def _as_text(rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in rows)


@allowed(Can.DECIDE_TITLES)
def edit_table(request: UserRequest) -> HttpResponse:
    def submit(form: PromotionTableForm) -> str:
        data, (steps, warnings) = form.cleaned_data, read_steps(uploaded_or_typed(form, "lines"))
        table = PromotionRules(steps, data["least_players"], data["least_rounds"], data["least_played_percent"])
        version = save_table(request.user, table, data["valid_from"], data["reason"])
        return table_saved(request, version, f"{reverse('promotion_table')}?version={version.pk}", warnings)

    table = _asked_for(request).table
    initial = asdict(table) | {"lines": _as_text(table_rows(table, request.LANGUAGE_CODE))}
    form = bind(PromotionTableForm, request, initial=initial | {"valid_from": timezone.localdate()})
    return form_page(request, form, submit, title=_("Change the promotion table"))


@allowed(Can.DECIDE_TITLES)
def record_awards(request: UserRequest) -> HttpResponse:
    return start_page(request, GradeImporter(request.user), "titles/grades/record.html")
