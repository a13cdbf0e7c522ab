from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from federation.core.periods import Period
from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.web.views import MAX_FOUND, Page, bind, form_page, number_in, numbered_page
from ratings.national.models import Revision
from tournaments.corrections.causes import causes_of
from tournaments.corrections.forms import ComplaintForm
from tournaments.corrections.models import Comparison, Complaint
from tournaments.corrections.services import complaints
from tournaments.events.queries import events_with_pages

MOVES_A_PAGE = 100


def report_mistake(request: HttpRequest) -> HttpResponse:
    public_id, code = request.GET.get("player"), request.GET.get("event")
    player = get_object_or_404(Player, public_id=public_id).kept if public_id else None
    event = get_object_or_404(events_with_pages(), code=code) if code else None
    if event and event.pseudonymous:
        player = None  # nothing here may tie a player to it
    if not (player or event):
        return render(request, "tournaments/corrections/report.html")
    form = bind(
        ComplaintForm, request, player=player, event=event, initial={"round": number_in(request, "round", 0) or None}
    )
    status = 200

    def submit(form: ComplaintForm) -> str:
        nonlocal status
        status = 429  # its one refusal
        return complaints.report_mistake(form.instance, request.META.get("REMOTE_ADDR", "")).private_url

    response = form_page(request, form, submit, "tournaments/corrections/report.html", player=player, event=event)
    response.status_code = status if response.status_code == 200 else response.status_code
    return response


@never_cache
def complaint_status(request: HttpRequest, token: str) -> HttpResponse:
    complaint = get_object_or_404(Complaint.objects.select_related("player", "event", "correction"), token=token)
    context = {
        "complaint": complaint,
        "link": request.build_absolute_uri(complaint.private_url),
        "revisions": complaint.correction.revisions.defer("inputs") if complaint.correction else (),
    }
    return render(request, "tournaments/corrections/status.html", context)


def moves_page(request: HttpRequest, comparison: Comparison) -> Page:
    """It goes by stored position, so that a deep page costs no more than the first. `q` finds one player."""
    if query := request.GET.get("q", "").strip()[:100]:
        players = [*find_players(query, MAX_FOUND), *Player.objects.filter(public_id=query)]
        return Page(list(comparison.moves.filter(player__in=players).order_by("position")[:MOVES_A_PAGE]))
    number = number_in(request, "page")
    end = number * MOVES_A_PAGE
    moves = comparison.moves.filter(position__range=(end - MOVES_A_PAGE, end - 1)).order_by("position")
    return numbered_page(request, list(moves), end < comparison.moved)


def revision_notice(request: HttpRequest, period: Period, number: int) -> HttpResponse:
    published = Revision.objects.filter(list_name=period.name, state=Revision.State.PUBLISHED).defer("inputs")
    revisions = {revision.number: revision for revision in published}
    if number not in revisions:
        raise Http404
    comparison = get_object_or_404(Comparison, after=revisions[number])
    context = {
        "revision": revisions[number],
        "before": revisions[number - 1],
        "comparison": comparison,
        "causes": causes_of(comparison),
        "page": moves_page(request, comparison),
        "query": request.GET.get("q", ""),
    }
    return render(request, "tournaments/corrections/notice.html", context)
