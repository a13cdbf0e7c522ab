from django.http import HttpResponse
from django.urls import reverse

from federation.site.dated_tables.views import table_saved
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page
from titles.norms.forms import RatesForm
from titles.norms.models import RateTable
from titles.norms.rate_file import read_rates
from titles.norms.services import rates as rate_services
from titles.rules.standards import Rates


@allowed(Can.DECIDE_TITLES)
def replace_rates(request: UserRequest) -> HttpResponse:
    def submit(form: RatesForm) -> str:
        data = form.cleaned_data["file"].read() if form.cleaned_data["file"] else b""
        rates, warnings = read_rates(data) if data else (Rates(flat=form.cleaned_data["flat"]), [])
        reason, valid_from = form.cleaned_data["reason"], form.cleaned_data["valid_from"]
        table = rate_services.replace_rates(request.user, rates, reason, data, valid_from)
        return table_saved(request, table, reverse("title_standards"), warnings)

    versions = RateTable.objects.select_related("created_by")
    return form_page(request, bind(RatesForm, request), submit, "titles/norms/rates.html", versions=versions)
