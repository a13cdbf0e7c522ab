from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.jobs.printing import Document
from federation.jobs.views import file_download
from federation.site.public_url.queries import reachable_url
from federation.web.views import UserRequest, allowed, number_in
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import all_sections
from tournaments.competitions.services import competitions
from tournaments.events.models import Event
from tournaments.rounds import documents, printed_tables
from tournaments.rounds.forms import PrizesForm
from tournaments.rounds.printed_tables import PrintedTable
from tournaments.rounds.queries import Audience, worked_out
from tournaments.rounds.services.sections import play_of

TABLES = ("entries", "pairings", "names", "standings", "totals", "prizes", "book")
ONLY_PDF = ("slips", "awards", "poster")
WITH_REAL_NAMES = ("slips", "awards")  # they go to the player, not onto the wall


def _competition(request: UserRequest, pk: int) -> Competition:
    competition = get_object_or_404(Competition, pk=pk)
    if not competitions.works_at(request.user, competition):
        raise PermissionDenied
    return competition


def _sections(competition: Competition) -> list[Section]:
    return list(all_sections().filter(competition=competition).exclude(event__sanction__in=Event.ENDED))


@allowed()
def printouts(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    context = {"competition": competition, "sections": _sections(competition), "form": PrizesForm()}
    return render(request, "tournaments/rounds/printouts.html", context | {"chosen": number_in(request, "section", 0)})


@allowed()
def printout(request: UserRequest, pk: int, kind: str, extension: str) -> HttpResponse:
    competition = _competition(request, pk)
    if not ((kind in TABLES and extension in ("pdf", "xlsx")) or (kind in ONLY_PDF and extension == "pdf")):
        raise Http404
    try:
        name = f"{pk}-{kind}.{extension}"
        return file_download(request, lambda: _made(request, competition, kind, extension), name)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("printouts", pk)


def _made(request: UserRequest, competition: Competition, kind: str, extension: str) -> bytes | Document:
    if kind == "poster":
        if not (base := reachable_url(request)):
            raise RefusalError(render_to_string("parts/no_qr_code.html").strip())
        return documents.poster_pdf(competition, base + reverse("live", args=[competition.pk]))
    form = PrizesForm({name: request.GET.get(name) or field.initial for name, field in PrizesForm.base_fields.items()})
    if not form.is_valid():
        raise RefusalError(" ".join(f"{field.label}: {field.errors[0]}" for field in form if field.errors))
    places, best, by_club = form.cleaned_data["places"], form.cleaned_data["best"], form.cleaned_data["by"] == "club"
    chosen = [each for each in _sections(competition) if number_in(request, "section", 0) in (0, each.pk)]
    audience = Audience.ARBITERS if kind in WITH_REAL_NAMES else Audience.HALL
    read = ((each, worked_out(play_of(each), audience)) for each in chosen)
    played = [(section, shown) for section, shown in read if shown.rounds]
    asked = ((section, shown, number_in(request, "round", shown.current_round)) for section, shown in played)
    rounds = [(section, shown, round) for section, shown, round in asked if round in shown.rounds]
    if not (chosen if kind == "entries" else rounds if kind in ("pairings", "names", "slips") else played):
        raise RefusalError(_("There is nothing to print yet for that section and round."))
    if kind == "slips":
        return documents.slips_document(competition, rounds)
    if kind == "awards":
        return documents.awards_pdf(competition, played[0][0].event, printed_tables.prizes(played, places))

    def book() -> list[PrintedTable]:
        own = (
            each for pair in played for each in (*printed_tables.standings(*pair), printed_tables.results_table(*pair))
        )
        overall = [printed_tables.prize_list(played, places), printed_tables.totals(played, best, by_club)]
        return [*(table for table in overall if table.rows[1:]), *own]

    tables = {
        "entries": lambda: [printed_tables.entry_list(section) for section in chosen],
        "pairings": lambda: [printed_tables.pairings_by_board(*each) for each in rounds],
        "names": lambda: [printed_tables.pairings_by_name(*each) for each in rounds],
        "standings": lambda: [table for pair in played for table in printed_tables.standings(*pair)],
        "totals": lambda: [printed_tables.totals(played, best, by_club)],
        "prizes": lambda: [printed_tables.prize_list(played, places)],
        "book": book,
    }[kind]()
    if extension == "xlsx":
        return documents.tables_xlsx(tables)
    return documents.tables_document(
        competition, tables, documents.book_cover(competition, played) if kind == "book" else None
    )
