from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.core.models import User
from federation.register.models import Arbiter
from federation.site.permissions import Can, RoleKind, can
from federation.web.panels import Panel, desk_panels
from federation.web.views import UserRequest, allowed, page_of, table_download
from tournaments.reports.queries.arbiter_records import duties_of, table


@allowed()
def work_record(request: UserRequest, pk: int, as_file: bool = False) -> HttpResponse:
    """It is for staff, the arbiter, and the officers of the arbiter's unit."""
    user, everyone = request.user, Arbiter.objects.select_related("unit").prefetch_related("former_grades")
    arbiter = get_object_or_404(everyone, pk=pk)
    if not (can(user, Can.SEE_STAFF_PAGES) or arbiter.user_id == user.pk or arbiter.unit_id in user.unit_ids):
        raise PermissionDenied
    duties = duties_of(arbiter)
    if as_file:
        return table_download(table(duties), arbiter.public_id, "xlsx")
    done = [duty for duty in duties if duty.players is not None]
    totals = {"events": len(done), "as_chief": sum(duty.is_chief for duty in done)}
    return render(
        request,
        "tournaments/events/arbiter_record.html",
        {"arbiter": arbiter, "page": page_of(request, duties), **totals},
    )


@desk_panels.register(order=85)
def desk_panel(user: User) -> Panel | None:
    is_arbiter = any(kind == RoleKind.ARBITER for kind, _unit in user.grants)
    own = Arbiter.objects.filter(user=user) if is_arbiter else Arbiter.objects.none()
    arbiters = list(own | Arbiter.objects.filter(unit__in=user.unit_ids))
    return Panel("tournaments/events/arbiter_panel.html", {"arbiters": arbiters}) if arbiters else None
