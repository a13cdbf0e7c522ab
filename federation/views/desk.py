from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from federation import extensions
from federation.access import Can, can
from federation.forms.accounts import FederationForm
from federation.forms.audit import AuditSearchForm
from federation.models import Arbiter, Federation, Player, RegisterImport, User
from federation.services import notices, site
from federation.services.own_people import helps_people
from federation.systems.switches import is_on
from federation.views.base import UserRequest, allowed, bind, form_page, page_of, saved


def _setup_steps() -> dict[str, bool]:
    with_list = RegisterImport.objects.exclude(opening_list="").exclude(applied_at=None)
    return {
        "name": bool(Federation.objects.get().name),
        "players": Player.objects.exists(),
        "opening_list": (with_list if is_on("national") else Player.objects).exists(),
        "arbiters": Arbiter.objects.exists(),
        "colleagues": User.objects.filter(is_operator=False).count() > 1,
    }


@allowed()
def desk(request: UserRequest) -> HttpResponse:
    latest = request.user.notices.all()[:10]
    context = {
        "panels": extensions.desk_panels.collect(request.user),
        "notices": latest,
        "unmailed": notices.unmailed(latest),
        "roles": request.user.roles.select_related("unit"),
        "helps_people": helps_people(request.user),
        "setup_unfinished": can(request.user, Can.ADMINISTER) and not all(_setup_steps().values()),
    }
    return render(request, "federation/desk.html", context)


@allowed(Can.ADMINISTER)
def setup(request: UserRequest) -> HttpResponse:
    def submit(form: FederationForm) -> str:
        site.save_federation(request.user, form.instance)
        return saved(request, reverse("setup"))

    form = bind(FederationForm, request, instance=Federation.objects.get())
    return form_page(request, form, submit, "federation/setup.html", done=_setup_steps())


@allowed(Can.SEE_STAFF_PAGES)
def audit_log(request: UserRequest) -> HttpResponse:
    form = AuditSearchForm(request.GET)
    return render(request, "federation/audit_log.html", {"page": page_of(request, form.entries()), "form": form})
