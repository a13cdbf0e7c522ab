from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.register.models import Arbiter
from federation.register.tables import ArbiterTable
from federation.site.permissions import Can, can
from federation.web.tables import Column, table_page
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


class RecordTable(ArbiterTable):
    name = Column(gettext_lazy("Name"), url=lambda row: reverse("work_record", args=[row.pk]))
    filterset = None  # type: ignore[assignment]


@allowed()
def work_records(request: UserRequest) -> HttpResponse:
    """An arbiter has their own, and a unit's officer those of its arbiters."""
    user = request.user
    found = Arbiter.objects.filter(Q(user=user) | Q(unit__in=user.unit_ids)).select_related("unit")
    return table_page(request, RecordTable(request, found, exclude=["account"]), title=_("Arbiters’ work records"))
