from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.audit import services as audit
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from titles.applications.forms import RouteForm
from titles.applications.models import Route
from titles.applications.services import routes


@allowed(Can.DECIDE_TITLES)
def edit_route(request: UserRequest, pk: int | None = None) -> HttpResponse:
    stored = get_object_or_404(Route, pk=pk) if pk else None

    def submit(form: RouteForm) -> str:
        routes.save_route(request.user, form.instance, form.cleaned_data["reason"])
        return saved(request, reverse("title_standards"))

    context = {"title": _("A route by placing"), "history": audit.history(stored) if stored else ()}
    return form_page(
        request, bind(RouteForm, request, instance=stored), submit, "titles/applications/route.html", **context
    )
