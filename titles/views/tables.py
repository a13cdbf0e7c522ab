"""Editing the category rates and the placing routes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.access import Can
from federation.services import audit
from federation.views.base import UserRequest, allowed, bind, form_page, saved
from titles.forms.tables import RatesForm, RouteForm
from titles.models import RateTable, Route
from titles.rate_file import read_rates
from titles.rules.standards import Rates
from titles.services import tables


@allowed(Can.DECIDE_TITLES)
def replace_rates(request: UserRequest) -> HttpResponse:
    def submit(form: RatesForm) -> str:
        data = form.cleaned_data["file"].read() if form.cleaned_data["file"] else b""
        rates, warnings = read_rates(data) if data else (Rates(flat=form.cleaned_data["flat"]), [])
        tables.replace_rates(request.user, rates, form.cleaned_data["reason"], data)
        messages.warning(request, "\n".join(warnings))
        return saved(request, reverse("title_standards"))

    versions = RateTable.objects.select_related("created_by")
    return form_page(request, bind(RatesForm, request), submit, "titles/rates.html", versions=versions)


@allowed(Can.DECIDE_TITLES)
def edit_route(request: UserRequest, pk: int | None = None) -> HttpResponse:
    stored = get_object_or_404(Route, pk=pk) if pk else None

    def submit(form: RouteForm) -> str:
        tables.save_route(request.user, form.instance, form.cleaned_data["reason"])
        return saved(request, reverse("title_standards"))

    context = {"title": _("A route by placing"), "history": audit.history(stored) if stored else ()}
    return form_page(request, bind(RouteForm, request, instance=stored), submit, "titles/route.html", **context)
