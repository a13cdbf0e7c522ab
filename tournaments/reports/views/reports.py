"""An event's page on the desk shows its report, the checks, and the next step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from federation.jobs.views import file_download
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.views import UserRequest, allowed, bind, download, form_page, page_of, perform
from ratings.national.engine.records import System
from tournaments.crosstable.standings import ranks
from tournaments.events.models import CONDITIONS_JSON, FINDINGS_JSON, Event, Report
from tournaments.events.permissions import is_own_report
from tournaments.events.queries import approval_revises, with_report_state
from tournaments.events.services import events
from tournaments.events.signals import event_desk_panels
from tournaments.events.views.base import event_for, report_for, with_reason
from tournaments.reports import exports
from tournaments.reports.assessment.checks import assess
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.display.comparison import compared
from tournaments.reports.display.crosstable import crosstable
from tournaments.reports.forms import ApprovalForm, CommentForm, StepForm
from tournaments.reports.models import Upload
from tournaments.reports.queries.reports import approved_ranks, comments_on, settled_draft
from tournaments.reports.services import approval, workflow
from tournaments.reports.signals import draft_panels
from tournaments.reports.tracks.handlers import handler_for
from tournaments.reports.views.caching import LARGE, cached_checks
from tournaments.reports.views.panels import summaries

EXPORTS = {"pdf": exports.as_pdf, "xlsx": exports.as_xlsx, "trf": exports.as_trf}


@allowed()
def event_desk(request: UserRequest, pk: int, number: int | None = None) -> HttpResponse:
    event, standing = event_for(request, pk)
    versions = list(event.reports.defer("content").select_related("signed_by", "sent_by", "reviewed_by"))
    latest = max((each for each in versions if each.state in Report.LIVE), key=lambda each: each.number)
    report = next((each for each in versions if each.number == number), None) if number else latest
    if report is None:
        raise Http404
    stated = report.stated_event
    checks = cached_checks(report, _checked)
    draft, page = checks["draft"], page_of(request, checks["draft"].rows, LARGE)
    context = {
        "event": stated,
        "outcome": handler_for(stated).outcome(stated),
        "report": report,
        "versions": versions,
        "previous": report.based_on,
        "standing": standing,
        "summary": summaries(with_report_state(Event.objects.filter(pk=pk)))[0],
        "is_latest": report == latest,
        "may_still_approve": standing.reviewer and not is_own_report(request.user, report),
        "revises": standing.reviewer and report.state == Report.State.SUBMITTED and approval_revises(event),
        "corrects": report.state in Report.OPEN and any(each.state == Report.State.APPROVED for each in versions),
        "may_change": report == latest and events.may_change(request.user, event),
        "moves": events.own_moves(request.user, event),
        "comments": comments_on(event),
        "comment_form": CommentForm(draft=replace(draft, rows=tuple(page.items))),
        "uploads": _uploads(event),
        "history": _history(event, versions),
        "panels": event_desk_panels.collect(request.user, event),
        **checks,
        "page": page,
        "table": crosstable(draft, checks["ranks"], checks.get("marked", ()), page.items),
        "shows_all_findings": "all" in request.GET,
    }
    return render(request, "tournaments/reports/event_desk.html", context)


def _checked(report: Report) -> dict[str, Any]:
    """It returns what takes long, and is the same for everyone."""
    found: dict[str, Any] = {"differences": compared(report.based_on, report) if report.based_on else None}
    if report.state in Report.OPEN:
        found |= _live_checks(assess(report))
    else:
        draft = settled_draft(report)
        found |= {
            "draft": draft,
            "ranks": approved_ranks(report) or ranks(draft, System(report.stated_event.system)),
            "conditions": CONDITIONS_JSON.validate_python(report.conditions),
            "findings": FINDINGS_JSON.validate_python(report.findings),
        }
    return found


def _uploads(event: Event) -> QuerySet[Upload]:
    uploads = event.uploads.defer("replaced", "findings").select_related("uploaded_by")
    return uploads.annotate(was_used=Q(replaced__isnull=False))


def _live_checks(assessment: Assessment) -> dict[str, Any]:
    fixable = errors_in(assessment.report_findings)
    return {
        "assessment": replace(assessment, matches={}),  # The page shows none, and thousands are slow to cache.
        "conditions": assessment.conditions,
        "findings": assessment.report_findings,
        "fixable": fixable,
        "draft": assessment.draft,
        "ranks": assessment.ranks,
        "marked": assessment.errors,
        "projection": None
        if fixable or not assessment.event.shows_ratings
        else handler_for(assessment.event).projection(assessment),
        "draft_panels": draft_panels.collect(assessment.event, assessment),
    }


def _history(event: Event, versions: list[Report]) -> list[Any]:
    entries = audit.history(event) | audit.history(*versions).exclude(action="Edited a draft")
    return list(entries[:100])


def _step(request: UserRequest, pk: int, number: int, service: Callable[..., None], done: str) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    form = StepForm(request.POST)
    seen, reason = (form.cleaned_data["seen"], form.cleaned_data["reason"]) if form.is_valid() else (-1, "")
    return perform(request, lambda: service(request.user, report, seen, reason), done, report.event.desk_url)


@require_POST
@allowed()
@offers_next
def sign(request: UserRequest, pk: int, number: int) -> HttpResponse:
    return _step(request, pk, number, workflow.sign, _("The report is signed."))


@require_POST
@allowed()
@offers_next
def send(request: UserRequest, pk: int, number: int) -> HttpResponse:
    return _step(request, pk, number, workflow.send, _("The report is sent."))


@require_POST
@allowed(Can.REVIEW_REPORTS)
@offers_next
def approve(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    form = ApprovalForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {"acknowledged": "", "note": ""}
    back = report.event.desk_url
    return perform(request, lambda: approval.approve(request.user, report, **data), _("The report is approved."), back)


@allowed(Can.REVIEW_REPORTS)
@offers_next
def return_report(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    title = _("Return the report")
    return with_reason(request, report.event, lambda why: workflow.return_report(request.user, report, why), title)


@allowed()
def reopen(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    title = _("Back to a draft")
    return with_reason(request, report.event, lambda why: workflow.reopen(request.user, report, why), title)


@allowed()
def correct(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)
    title = _("Start a new version")
    hint = _("If a published list is revised, its public notice gives this reason.")
    return with_reason(request, event, lambda why: workflow.start_correction(request.user, event, why), title, hint)


@allowed()
def abandon(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    title, hint = _("Abandon the correction"), _("The approved version stands. This one can still be read.")
    return with_reason(
        request, report.event, lambda why: workflow.abandon_correction(request.user, report, why), title, hint
    )


@allowed()
def comment(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)

    def submit(form: CommentForm) -> str:
        workflow.add_comment(request.user, report, form.cleaned_data["row"], form.cleaned_data["text"])
        return f"{report.event.desk_url}#comments"

    return form_page(request, bind(CommentForm, request, draft=report.draft), submit, title=_("Comment"), intro=report)


@allowed()
def export(request: UserRequest, pk: int, number: int, extension: str) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    if extension not in EXPORTS:
        raise Http404
    try:
        language = request.GET.get("lang", "")
        name = f"{report.event.code}-v{number}.{extension}"
        if extension == "pdf":
            return file_download(request, lambda: exports.as_document(report), name)
        return download(exports.as_xlsx(report, language) if extension == "xlsx" else EXPORTS[extension](report), name)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(reverse("report_version", args=[pk, number]))
