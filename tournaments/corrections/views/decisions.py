from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from federation.site.permissions import Can, can
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, perform
from ratings.national.models import Revision
from ratings.national.queries import next_period
from tournaments.corrections import kinds, queries, wording
from tournaments.corrections.causes import causes_of
from tournaments.corrections.models import Comparison, Correction
from tournaments.corrections.services import committing, previewing, verification
from tournaments.corrections.services.reversals import reversals
from tournaments.corrections.tables import CorrectionTable
from tournaments.corrections.views.panels import with_first_moves
from tournaments.corrections.views.public import moves_page
from tournaments.events.models import Report

State = Correction.State


@allowed(Can.SEE_STAFF_PAGES)
def overview(request: UserRequest) -> HttpResponse:
    corrections = Correction.objects.select_related("event", "player", "proposed_by")
    table = CorrectionTable(request, corrections)
    return table_page(request, table, "tournaments/corrections/overview.html", title=_("Corrections"))


@allowed(Can.SEE_STAFF_PAGES)
def detail(request: UserRequest, pk: int) -> HttpResponse:
    correction, upcoming = get_object_or_404(Correction, pk=pk), next_period()
    is_known = correction.state not in (State.PREVIEWING, State.BLOCKED, State.DROPPED)
    comparisons = correction.comparisons.all()
    if correction.state == State.DONE:
        comparisons = Comparison.objects.filter(after__in=correction.revisions.all())
    context = {
        "correction": correction,
        "details": list(wording.details(correction)),
        "report": Report.objects.filter(pk=correction.arguments.get("report", 0)).only("number").first(),
        "job": previewing.job_of(correction),
        "decides": correction.state in Correction.UNCOMMITTED and can(request.user, kinds.WAYS[correction.kind].needs),
        "is_known": is_known,
        "reversals": reversals(correction) if correction.state == State.READY else (),
        "holdings": list(wording.holdings(correction.gained, correction.lost)),
        "changes_rankings": any(kind == "ranking_list" for kind, *_rest in correction.gained),
        "comparisons": with_first_moves(comparisons) if is_known else (),
        "complaints": queries.complaints_about(correction),
        "signed": upcoming and Revision.objects.filter(list_name=upcoming.name, state=Revision.State.SIGNED).first(),
    }
    return render(request, "tournaments/corrections/correction.html", context)


@allowed(Can.SEE_STAFF_PAGES)
def progress(request: UserRequest, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=pk)
    job = previewing.job_of(correction)
    if job is None or not job.is_open:
        return HttpResponseClientRefresh()
    return render(request, "tournaments/corrections/progress.html", {"job": job, "correction": correction})


def _numbers(request: UserRequest, name: str) -> list[int]:
    return [int(text) for text in request.POST.getlist(name) if text.isascii() and text.isdigit() and len(text) < 10]


@require_POST
@allowed(Can.SEE_STAFF_PAGES)
@offers_next
def commit(request: UserRequest, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=pk)
    seen, settled = max(_numbers(request, "seen"), default=0), _numbers(request, "complaints")
    back = correction.get_absolute_url()
    return perform(request, lambda: committing.commit(request.user, correction, seen, settled), "", back)


@require_POST
@allowed(Can.SEE_STAFF_PAGES)
def preview_again(request: UserRequest, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=pk)
    back = correction.get_absolute_url()
    return perform(request, lambda: previewing.preview_again(request.user, correction), "", back)


@require_POST
@allowed(Can.SEE_STAFF_PAGES)
@offers_next
def drop(request: UserRequest, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, pk=pk)
    return perform(request, lambda: previewing.drop(request.user, correction), "", correction.get_absolute_url())


@allowed(Can.SEE_STAFF_PAGES)
def differences(request: UserRequest, pk: int) -> HttpResponse:
    comparison = get_object_or_404(Comparison, pk=pk)
    context = {
        "comparison": comparison,
        "causes": causes_of(comparison),
        "page": moves_page(request, comparison),
        "query": request.GET.get("q", ""),
    }
    return render(request, "tournaments/corrections/differences.html", context)


@require_POST
@allowed(Can.CLOSE_PERIODS)
def verify(request: UserRequest) -> HttpResponse:
    return perform(request, lambda: verification.request_verification(request.user), "", reverse("status"))
