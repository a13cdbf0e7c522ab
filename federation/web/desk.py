"""The desk's first page gathers each feature's panel."""

from django.http import HttpResponse
from django.shortcuts import render

from federation.accounts.services.password_help import helps_people
from federation.core.models import User
from federation.imports.models import RegisterImport
from federation.jobs import notices
from federation.register.models import Arbiter, Player
from federation.site.models import Federation
from federation.site.permissions import Can, can
from federation.site.switches import is_on
from federation.web import panels
from federation.web.views import UserRequest, allowed


def setup_steps() -> dict[str, bool]:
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
        "panels": panels.desk_panels.collect(request.user),
        "notices": latest,
        "unmailed": notices.unmailed(latest),
        "roles": request.user.roles.select_related("unit"),
        "helps_people": helps_people(request.user),
        "setup_unfinished": can(request.user, Can.ADMINISTER) and not all(setup_steps().values()),
    }
    return render(request, "federation/web/desk.html", context)
