"""An event's page on the desk: its report, the checks, and the next step."""

from collections.abc import Callable, Iterator
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.access import Can
from federation.errors import RefusalError
from federation.extensions import panels
from federation.findings import errors_in
from federation.forms.base import ReasonForm
from federation.services import audit
from federation.views.base import UserRequest, allowed, bind, download, form_page, perform, saved
from ratings.engine.records import System
from ratings.pools import engine
from ratings.pools.services.rating import standings_before
from ratings.projection import project
from tournaments import access, exports, queries
from tournaments.assessment import Assessment, assess
from tournaments.crosstable import crosstable
from tournaments.extensions import draft_panels, event_desk_panels
from tournaments.forms.reports import ApprovalForm, CommentForm, StepForm
from tournaments.models import CONDITIONS_JSON, FINDINGS_JSON, Comment, Event, Report
from tournaments.report.draft import Row
from tournaments.report.standings import ranks
from tournaments.report.versions import differences
from tournaments.services import approval, events, workflow
from tournaments.views.base import event_for, report_for
from tournaments.views.panels import summaries

EXPORTS = {"pdf": exports.as_pdf, "xlsx": exports.as_xlsx, "trf": exports.as_trf}


@allowed()
def event_desk(request: UserRequest, pk: int, number: int | None = None) -> HttpResponse:
    event, standing = event_for(request, pk)
    versions = list(event.reports.defer("content").select_related("signed_by", "sent_by", "reviewed_by"))
    report = get_object_or_404(event.reports, number=number or versions[-1].number)
    previous = event.reports.filter(number=report.number - 1).first()
    draft = queries.settled_draft(report)
    context = {
        "event": event,
        "report": report,
        "versions": versions,
        "previous": previous,
        "standing": standing,
        "summary": summaries(queries.with_report_state(Event.objects.filter(pk=pk)))[0],
        "is_latest": report.number == versions[-1].number,
        "is_own": standing.reviewer and access.is_own_report(request.user, report),
        "revises": standing.reviewer and report.state == Report.State.SUBMITTED and queries.approval_revises(event),
        "may_change": events.may_change(request.user, event),
        "differences": list(_described(previous, report)) if previous else None,
        "comments": Comment.objects.filter(report__event=event).select_related("author", "report"),
        "comment_form": CommentForm(draft=draft),
        "uploads": event.uploads.defer("replaced", "findings").select_related("uploaded_by"),
        "history": _history(event, versions),
        "panels": panels(event_desk_panels, request.user, event),
    }
    if report.state in Report.OPEN:
        context.update(_live_checks(assess(report)))
    else:
        context["conditions"] = CONDITIONS_JSON.validate_python(report.conditions)
        context["findings"] = FINDINGS_JSON.validate_python(report.findings)
        context["table"] = crosstable(draft, ranks(draft, System(event.system)))
    return render(request, "tournaments/event_desk.html", context)


def _live_checks(assessment: Assessment) -> dict[str, Any]:
    mendable = errors_in(assessment.report_findings)
    projection = None if mendable or assessment.event.is_open else project(assessment.result(), assessment.women)
    changes = []
    if projection:
        for match in assessment.matches.values():
            opening = projection.opening.get(match.key)
            changes.append((match.row, opening.rating if opening else None, projection.lines.get(match.key)))
    return {
        "assessment": assessment,
        "conditions": assessment.conditions,
        "findings": assessment.report_findings,
        "mendable": mendable,
        "table": crosstable(assessment.draft, assessment.ranks, assessment.findings),
        "projection": projection,
        "changes": changes,
        "outcomes": [] if mendable else _open_projection(assessment),
        "draft_panels": panels(draft_panels, assessment.event, assessment),
    }


def _open_projection(assessment: Assessment) -> list[tuple[Row, engine.Outcome]]:
    event, result = assessment.event, assessment.result()
    if not event.pool:
        return []
    rows = {match.key: match.row for match in assessment.matches.values()}
    before, _new = standings_before(result, event.pool, rows, event.rulebook)
    outcomes = engine.rate_event(result.games, before, event.rulebook)
    return [(row, outcomes[key]) for key, row in rows.items() if key in outcomes]


def _described(previous: Report, report: Report) -> Iterator[tuple[Any, str]]:
    labels = {
        "added": _("Added"), "removed": _("Removed"), "id": _("ID"), "name": _("Name"), "unit": _("Unit"),
        "rank": _("Rank"), "adjustment": _("Points given or taken"), "note": _("Note"), "team": _("Team"),
        "board": _("Board"), "reserve": _("Reserve"), "identity": _("Who is this?"), "sex": _("Sex"),
        "scoring": _("Scoring"), "stages": _("Stages"), "teams": _("Team ranks"), "remarks": _("Remarks"),
    }  # fmt: skip
    for difference in differences(queries.settled_draft(previous), queries.settled_draft(report)):
        yield difference, labels.get(difference.field) or _("round %s") % difference.round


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
def sign(request: UserRequest, pk: int, number: int) -> HttpResponse:
    return _step(request, pk, number, workflow.sign, _("The report is signed."))


@require_POST
@allowed()
def send(request: UserRequest, pk: int, number: int) -> HttpResponse:
    return _step(request, pk, number, workflow.send, _("The report is sent."))


@require_POST
@allowed(Can.REVIEW_REPORTS)
def approve(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    form = ApprovalForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {"acknowledged": "", "note": ""}
    back = report.event.desk_url
    return perform(request, lambda: approval.approve(request.user, report, **data), _("The report is approved."), back)


def _with_reason(
    request: UserRequest, event: Event, act: Callable[[str], object], title: str, hint: str = ""
) -> HttpResponse:
    def submit(form: ReasonForm) -> str:
        act(form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    form = bind(ReasonForm, request)
    form.fields["reason"].help_text = hint
    return form_page(request, form, submit, title=title, intro=event.name, button=title)


@allowed(Can.REVIEW_REPORTS)
def return_report(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    title = _("Return the report")
    return _with_reason(request, report.event, lambda why: workflow.return_report(request.user, report, why), title)


@allowed()
def reopen(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    title = _("Back to a draft")
    return _with_reason(request, report.event, lambda why: workflow.reopen(request.user, report, why), title)


@allowed()
def correct(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)
    title = _("Start a new version")
    hint = _("If a published list is revised, its public notice gives this reason.")
    return _with_reason(request, event, lambda why: workflow.start_correction(request.user, event, why), title, hint)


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
        return download(EXPORTS[extension](report), f"{report.event.code}-v{number}.{extension}")
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(reverse("report_version", args=[pk, number]))
