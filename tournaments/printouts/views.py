from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from federation.core.errors import RefusalError
from federation.jobs.views import file_download
from federation.site.public_url.queries import reachable_url
from federation.web.views import UserRequest, allowed, number_in
from tournaments.competitions.queries import sections_on
from tournaments.competitions.views.base import competition_for
from tournaments.printouts import catalogue
from tournaments.prizes.queries import Results


@allowed()
def printouts(request: UserRequest, pk: int) -> HttpResponse:
    competition = competition_for(request, pk)
    context = {
        "competition": competition,
        "sections": sections_on(competition),
        "chosen": number_in(request, "section", 0),
    }
    return render(request, "tournaments/printouts/printouts.html", context)


@allowed()
def printout(request: UserRequest, pk: int, kind: str, extension: str) -> HttpResponse:
    results = Results(competition_for(request, pk))
    if not (
        (kind in catalogue.TABLES and extension in ("pdf", "xlsx"))
        or (kind in catalogue.ONLY_PDF and extension == "pdf")
    ):
        raise Http404
    section = next((each for each in results.sections if each.pk == number_in(request, "section", 0)), None)
    order = catalogue.Order(results, section, number_in(request, "round", 0), reachable_url(request))
    try:
        return file_download(request, lambda: catalogue.make(order, kind, extension), f"{pk}-{kind}.{extension}")
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect("printouts", pk)
