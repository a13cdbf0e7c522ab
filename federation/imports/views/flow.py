"""These are the steps of every import: upload or paste, columns, preview, and confirmation."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.errors import RefusalError
from federation.core.uploads import content
from federation.imports import running, uploads
from federation.imports.forms import ColumnsForm, ReadingForm, SourceForm
from federation.imports.importer import Importer
from federation.imports.models import Upload
from federation.imports.rows import Status
from federation.privacy.search import NOTE_NAME
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, table_download

ROWS_ON_A_PAGE = 200
START = "federation/imports/start.html"


def start_page(request: UserRequest, importer: Importer, template: str = START, **context: Any) -> HttpResponse:
    """A feature's own view shows the first step with this. Its template may extend ours."""
    importer.require_permission()
    if (extension := request.GET.get("example")) in ("csv", "xlsx"):
        return table_download(importer.example_rows(request.LANGUAGE_CODE), importer.kind, extension)
    upload = Upload(user=request.user, kind=importer.kind, subject=importer.subject)
    return _source_page(request, upload, bind(SourceForm, request, importer=importer), template, importer, **context)


def _source_page(
    request: UserRequest, upload: Upload, form: SourceForm, template: str, importer: Importer, **context: Any
) -> HttpResponse:
    def submit(form: SourceForm) -> str:
        (filename, data), upload.options = form.source(), form.sent_options()
        is_replaced = bool(filename or form.cleaned_data["text"].strip())
        return reverse("table_columns", args=[uploads.receive(upload, data if is_replaced else None, filename).pk])

    return form_page(request, form, submit, template, importer=importer, step=1, **context)


def _step(view: Callable[[UserRequest, Upload, Importer], HttpResponse]) -> Callable[..., Any]:
    """Only its sender sees an upload, and only while they may still import it."""

    @allowed()
    @wraps(view)
    def with_upload(request: UserRequest, pk: int) -> HttpResponse:
        upload = uploads.waiting().filter(pk=pk, user=request.user).exclude(filename=NOTE_NAME).first()
        if upload is None:
            text = _("This list is no longer kept: it was imported, cancelled, or left for some hours.")
            return render(request, "message.html", {"title": _("Import"), "text": text}, status=404)
        return view(request, upload, uploads.importer_of(upload))

    return with_upload


@_step
def source(request: UserRequest, upload: Upload, importer: Importer) -> HttpResponse:
    initial = dict.fromkeys(importer.options_form().fields, "") | {k: v[-1] for k, v in upload.options.items()}
    initial["text"] = "" if upload.filename else content(upload.file).decode("utf-8-sig")
    form = bind(SourceForm, request, importer=importer, kept_file=upload.filename, initial=initial)
    return _source_page(request, upload, form, START, importer)


@_step
def columns(request: UserRequest, upload: Upload, importer: Importer) -> HttpResponse:
    reading = ReadingForm(initial={"encoding": upload.encoding, "header_line": upload.header_line})
    if "read_again" in request.POST and (reading := ReadingForm(request.POST)).is_valid():
        upload.encoding, upload.header_line = reading.cleaned_data["encoding"], reading.cleaned_data["header_line"]
        uploads.receive(upload, None)
        return redirect(request.path)
    context: dict[str, Any] = {"upload": upload, "importer": importer, "reading": reading, "step": 2}
    try:
        table = uploads.read(upload, importer)
    except RefusalError as refusal:
        return render(request, "federation/imports/columns.html", context | {"refusal": refusal})
    is_sent = request.method == "POST" and "read_again" not in request.POST
    form = ColumnsForm(request.POST if is_sent else None, importer=importer, table=table)
    if form.is_valid():
        uploads.choose_columns(upload, table.layouts)
        return redirect("table_preview", upload.pk)
    context |= {"form": form, "table": table, "faults": table.faults(importer)}
    context["overridden"] = _(", ").join(each for layout in table.layouts.values() for each in layout.overridden)
    context["is_guessed"] = not all(layout.has_header for layout in table.layouts.values())
    return render(request, "federation/imports/columns.html", context)


@_step
def preview(request: UserRequest, upload: Upload, importer: Importer) -> HttpResponse:
    context: dict[str, Any] = {"upload": upload, "importer": importer, "step": 3}
    if request.method == "POST":
        importer.answers = request.POST.dict()
        try:
            outcome = uploads.confirm(upload, importer, request.POST.get("seen") or "-")
        except RefusalError as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, " ".join([_("Saved."), outcome.in_words()]))
        return redirect(request.path if outcome.refused and not importer.is_private else importer.done_url())
    try:
        outcome = running.preview(importer, uploads.read(upload, importer))
    except RefusalError as refusal:
        return render(request, "federation/imports/preview.html", context | {"refusal": refusal})
    context["questions"] = [(row, list(importer.describe(row))) for row in outcome.rows if row.choices]
    listed = [row for row in outcome.worst_first() if not row.choices]
    if importer.is_private:  # Most of such a file is about something else.
        listed.sort(key=lambda row: row.status == Status.LEFT_OUT and row.instance is None)
    page = page_of(request, listed, ROWS_ON_A_PAGE)
    rows = [(row, list(importer.describe(row)) if row.is_usable else [row.text]) for row in page.items]
    is_blocked = bool(outcome.refused) and importer.is_all_or_nothing
    context |= {"outcome": outcome, "page": page, "rows": rows, "is_blocked": is_blocked}
    return render(request, "federation/imports/preview.html", context)


@require_POST
@_step
def discard(request: UserRequest, upload: Upload, importer: Importer) -> HttpResponse:
    uploads.discard(upload)
    return redirect(importer.start_url())
