from dataclasses import replace
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.findings import Finding, worst_first
from federation.imports.forms import EncodingForm
from federation.web.views import UserRequest, allowed, bind, download, form_page, perform
from tournaments.crosstable.reupload import adds_rounds
from tournaments.events.models import DRAFT_JSON
from tournaments.events.queries import latest_report
from tournaments.events.views.base import event_for
from tournaments.formats.reading import Options, read_report
from tournaments.reports import exports
from tournaments.reports.assessment.checks import assess
from tournaments.reports.display.comparison import of_results
from tournaments.reports.display.crosstable import crosstable
from tournaments.reports.forms import StepForm, UploadForm
from tournaments.reports.services import drafts

ANSWER = "answer-"
PASTED = "pasted.txt"

SHOWN = 100


def _seen(request: UserRequest) -> int:
    form = StepForm(request.POST)
    return form.cleaned_data["seen"] if form.is_valid() else -1


def _without_choices(finding: Finding) -> Finding:
    """The page has buttons for them."""
    return replace(finding, args={**finding.args, "choices": ""})


def _asking(request: UserRequest, key: str) -> str:
    """An answer that is none of the choices has the question asked."""
    return urlencode({**request.GET.dict(), ANSWER + key: "?"}) if key else ""


@allowed()
def upload(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk, editing=True)

    def submit(form: UploadForm) -> str:
        name, data = form.source()
        return reverse("upload_preview", args=[pk, drafts.receive_upload(request.user, event, name or PASTED, data).pk])

    return form_page(request, bind(UploadForm, request), submit, "tournaments/reports/upload.html", event=event)


@allowed()
def preview(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk, editing=True)
    received = get_object_or_404(event.uploads, pk=upload_pk)
    encoding_form = EncodingForm(request.GET)
    answers = {key.removeprefix(ANSWER): str(value) for key, value in request.GET.items() if key.startswith(ANSWER)}
    encoding = encoding_form.cleaned_data["encoding"] if encoding_form.is_valid() else ""
    system = latest_report(event).stated_event.system
    reading = read_report(uploads.content(received.file), Options(encoding, answers)).for_system(system)
    if request.method == "POST":
        try:
            drafts.use_upload(request.user, received, reading, _seen(request))
            return redirect("grid", pk)
        except RefusalError as refusal:
            messages.error(request, str(refusal))

    report = latest_report(event)
    apart = [question.finding for question in reading.questions] + [each.finding for each in reading.assumptions]
    findings = [finding for finding in reading.findings if finding not in apart]
    context = {
        "event": event,
        "upload": received,
        "report": report,
        "reading": reading,
        "answers": answers,
        "chosen_encoding": encoding,
        "is_pasted": received.filename == PASTED,
        "questions": [(question, _without_choices(question.finding)) for question in reading.questions],
        "assumptions": [(each, _asking(request, each.key)) for each in reading.assumptions],
        "encoding_form": encoding_form,
        "findings": findings,
    }
    if reading.draft:
        assessment = assess(report, drafts.with_file(report, reading.draft))
        found = assessment.report_findings
        # Who is who is settled later, in the grid, and must not bury what is wrong with the file.
        of_people = [finding for match in assessment.matches.values() for finding in match.findings]
        keys = {(finding.key, finding.place) for finding in of_people}
        of_file = [finding for finding in (*found, *findings) if (finding.key, finding.place) not in keys]
        context["findings"] = [*worst_first(of_file), *worst_first(of_people)]
        context["adds_rounds"] = adds_rounds(report.draft, reading.draft)
        context["conditions"] = assessment.conditions
        context["table"] = crosstable(assessment.draft, assessment.ranks, found)
    return render(request, "tournaments/reports/upload_preview.html", context)


@require_POST
@allowed()
def undo(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk, editing=True)
    received = get_object_or_404(event.uploads, pk=upload_pk)
    return perform(
        request, lambda: drafts.undo_upload(request.user, received, _seen(request)), _("Saved."), event.desk_url
    )


@allowed()
def original(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)
    received = get_object_or_404(event.uploads, pk=upload_pk)
    response = download(uploads.content(received.file), received.filename)
    response["Content-Type"] = "application/octet-stream"
    return response


@allowed()
def template(request: UserRequest) -> HttpResponse:
    return download(exports.template(), "dengji-crosstable.xlsx")


@allowed()
def ask(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    """It shows what bringing back the draft from before an upload would change."""
    event, _standing = event_for(request, pk, editing=True)
    upload, report = (
        get_object_or_404(event.uploads, pk=upload_pk, replaced__isnull=False),
        latest_report(event),
    )
    changes = list(of_results(report.draft, DRAFT_JSON.validate_python(upload.replaced)))
    context = {
        "event": event,
        "report": report,
        "upload": upload,
        "count": len(changes),
        "differences": changes[:SHOWN],
    }
    return render(request, "tournaments/reports/restore.html", context)
