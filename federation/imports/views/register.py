from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.tables.chinese import in_chinese
from federation.imports import services
from federation.imports.forms import EncodingForm, ImportForm
from federation.imports.models import RegisterImport
from federation.imports.widgets import spelled
from federation.site.permissions import Can, can
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, table_download

MAX_ROWS = 50_000  # what a request can get through
MAX_ARBITERS = 2000  # they have no fast path
WORST_FIRST = ("wrong", "changed", "new", "same")


@allowed(Can.EDIT_REGISTER)
def upload(request: UserRequest, kind: str) -> HttpResponse:
    def submit(form: ImportForm) -> str:
        file, opening = form.cleaned_data["file"], form.cleaned_data.get("opening_list")
        received = RegisterImport(kind=kind, filename=file.name, opening_list=opening.name if opening else "")
        received.changed_on = form.cleaned_data.get("changed_on")
        services.receive(request.user, received, file.read())
        return reverse("import_preview", args=[received.pk])

    form = bind(ImportForm, request)
    if kind != RegisterImport.Kind.PLAYERS or not can(request.user, Can.CLOSE_PERIODS):
        del form.fields["opening_list"]
    if kind != RegisterImport.Kind.PLAYERS:
        del form.fields["changed_on"]
    resource = services.RESOURCES[kind]
    columns = [(spelled(column, others[0]), column in resource.required) for column, others in resource.headers.items()]
    return form_page(request, form, submit, "federation/register/upload.html", tab=kind, columns=columns)


@allowed(Can.EDIT_REGISTER)
def preview(request: UserRequest, pk: int) -> HttpResponse:
    received = get_object_or_404(RegisterImport, pk=pk)
    encoding_form = EncodingForm(request.GET)
    received.encoding = encoding_form.cleaned_data["encoding"] if encoding_form.is_valid() else ""
    context = {"upload": received, "encoding_form": encoding_form, "tab": received.kind}
    data = uploads.content(received.file)
    most = MAX_ROWS if received.kind == RegisterImport.Kind.PLAYERS else MAX_ARBITERS
    if request.method == "POST":
        try:
            done = services.apply(request.user, received, data, most=most, seen=request.POST.get("seen", ""))
        except RefusalError as refusal:
            context["refusal"] = refusal
        else:
            message = _("Imported: %(new)s new, %(changed)s changed, %(same)s unchanged.")
            messages.success(request, message % done.counts)
            return redirect(f"register_{received.kind}")
    try:
        found = services.preview(received, data, most=most, actor=request.user)
    except RefusalError as refusal:
        return render(request, "federation/register/preview.html", {**context, "refusal": refusal})
    verdicts = sorted(found.verdicts, key=lambda verdict: (WORST_FIRST.index(verdict.status), not verdict.warnings))
    context["warned"] = sum(bool(verdict.warnings) for verdict in verdicts)
    context.update(preview=found, page=page_of(request, verdicts, 200))
    return render(request, "federation/register/preview.html", context)


@allowed(Can.EDIT_REGISTER)
def export(request: UserRequest, kind: str, extension: str) -> HttpResponse:
    if extension == "xlsx" and services.RESOURCES[kind]().get_queryset()[MAX_ROWS:].exists():
        messages.error(request, _("An XLSX file is made for at most %s rows. Download the CSV instead.") % MAX_ROWS)
        return redirect(f"register_{kind}")
    return table_download(in_chinese(services.export_rows(kind), request.GET.get("lang", "")), kind, extension)
