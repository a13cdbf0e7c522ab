from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from federation.core.tables.chinese import in_chinese
from federation.imports.arbiters import ArbiterImporter
from federation.imports.clubs import ClubImporter
from federation.imports.players import PlayerImporter
from federation.imports.views.flow import start_page
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, table_download

IMPORTERS = {"players": PlayerImporter, "arbiters": ArbiterImporter}
MAX_WORKBOOK_ROWS = 50_000  # what a request can get through


@allowed(Can.EDIT_REGISTER)
def upload(request: UserRequest, kind: str) -> HttpResponse:
    importer = IMPORTERS[kind](request.user)
    return start_page(request, importer, "federation/register/import.html", tab=kind)


@allowed(Can.EDIT_REGISTER)
def upload_clubs(request: UserRequest) -> HttpResponse:
    return start_page(request, ClubImporter(request.user), "federation/register/import.html")


@allowed(Can.EDIT_REGISTER)
def export(request: UserRequest, kind: str, extension: str) -> HttpResponse:
    importer = IMPORTERS[kind](request.user)
    if extension == "xlsx" and importer.records()[MAX_WORKBOOK_ROWS:].exists():
        message = _("An XLSX file is made for at most %s rows. Download the CSV instead.")
        messages.error(request, message % MAX_WORKBOOK_ROWS)
        return redirect(f"register_{kind}")
    headings = {name: column.spellings[0] for name, column in importer.columns.items()}
    return table_download(in_chinese(importer.exported(), request.GET.get("lang", ""), headings), kind, extension)
