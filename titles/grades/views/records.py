from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.imports.views.flow import start_page
from federation.register.queries.titles import titles_by_code
from federation.site.dated_tables.models import SUCCESSION
from federation.site.dated_tables.views import editor
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, number_in, table_download
from titles.grades import queries
from titles.grades.forms import PromotionTableForm
from titles.grades.importers import GradeImporter
from titles.grades.models import PromotionTable
from titles.grades.services.tables import save_table
from titles.grades.table_file import table_rows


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


@allowed(Can.DECIDE_TITLES)
def edit_table(request: UserRequest) -> HttpResponse:
    def save(form: PromotionTableForm) -> tuple[PromotionTable, str]:
        table = save_table(request.user, form.content, form.cleaned_data["valid_from"], form.cleaned_data["reason"])
        return table, f"{reverse('promotion_table')}?version={table.pk}"

    form = bind(PromotionTableForm, request, rules=_asked_for(request).table)
    file_url = f"{reverse('promotion_table_file', args=['xlsx'])}?lang={request.LANGUAGE_CODE}"
    title = _("Change the promotion table")
    return editor(request, form, PromotionTable.objects.all(), save, title=title, file_url=file_url)


@allowed(Can.DECIDE_TITLES)
def record_awards(request: UserRequest) -> HttpResponse:
    return start_page(request, GradeImporter(request.user), "titles/grades/record.html")
