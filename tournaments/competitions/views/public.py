from collections.abc import Iterable

from django.db.models import Exists, Min, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.web.panels import Panel
from federation.web.views import UserRequest, allowed, download, page_of, perform
from ratings.pools.models import POOLS
from ratings.pools.queries.players import player_of, players_of
from tournaments.competitions import admission, queries
from tournaments.competitions.forms import AliasForm
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, entries, squads
from tournaments.competitions.signals import competition_panels
from tournaments.events.models import Event, Track
from tournaments.events.queries import sanctioned_events
from tournaments.events.signals import public_event_panels

SHOWN = 100


def event_list(request: HttpRequest) -> HttpResponse:
    today, query = timezone.localdate(), request.GET.get("q", "").strip()[:100]
    events = sanctioned_events().filter(Q(track=Track.OPEN), Q(name__icontains=query) | Q(place__icontains=query))
    page = page_of(request, events.filter(first_day__lte=today))
    coming = (
        Competition.objects.filter(sections__in=queries.sections_to_come().filter(event__in=events))
        .annotate(takes_entries=Exists(queries.sections_taking_entries().filter(competition=OuterRef("pk"))))
        .annotate(first_day=Min("sections__event__first_day"), place=Min("sections__event__place"))
        .order_by("first_day", "pk")[:SHOWN]
    )
    context = {"tab": "events", "pools": POOLS, "page": page, "query": query, "coming": coming}
    return render(request, "tournaments/competitions/events.html", context)


def _require_public(request: HttpRequest, competition: Competition, events: Iterable[Event]) -> None:
    """Until a section is sanctioned, only those who run it see it."""
    user = request.user
    if not any(event.was_granted for event in events) and not (
        isinstance(user, User) and competitions.runs(user, competition)
    ):
        raise Http404


def regulations(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Competition.objects.exclude(attachment=""), pk=pk)
    _require_public(request, found, (section.event for section in queries.sections_of(found)))
    response = download(uploads.content(found.attachment), found.attachment_name)
    response["Content-Type"] = "application/octet-stream"
    return response


def competition(request: HttpRequest, pk: int) -> HttpResponse:
    found, player = get_object_or_404(Competition, pk=pk), player_of(request.user, request.GET.get("player", ""))
    taking_entries = queries.sections_taking_entries().filter(pk=OuterRef("pk"))
    sections = list(queries.sections_of(found).annotate(is_open=Exists(taking_entries)))
    _require_public(request, found, [section.event for section in sections])
    entry = player and queries.entry_of(found, player)
    offers = [
        {"section": section, "is_open": section.is_open}
        | {"verdict": player and section.is_open and admission.judged(section, [player])[0]}
        for section in sections
    ]
    live = [section.event for section in sections if section.event.sanction == Event.Sanction.GRANTED]
    context = {
        "competition": found,
        "event": next(iter(live), sections[0].event),
        "offers": offers,
        "player": player,
        "family": players_of(request.user),
        "entry": entry if entry and entry.section.event in live else None,
        "is_open": any(offer["is_open"] for offer in offers),
        "panels": competition_panels.collect(found),
        "has_squad": isinstance(request.user, User) and squads.may_enter_squads(request.user, found),
    }
    return render(request, "tournaments/competitions/competition.html", context)


def _page_for(request: HttpRequest, found: Competition) -> str:
    """It returns the competition's page, still for the same child."""
    asked = request.GET.get("player")
    return reverse("competition", args=[found.pk], query={"player": asked} if asked else None)


@require_POST
@allowed()
def enter(request: UserRequest, pk: int) -> HttpResponse:
    section, form = get_object_or_404(queries.all_sections(), pk=pk), AliasForm(request.POST)

    def act() -> None:
        if (player := player_of(request.user, request.GET.get("player", ""))) is None:
            raise RefusalError(_("Staff verify a player before the first entry."))
        if not form.is_valid():
            raise RefusalError(str(form.errors["alias"][0]))
        entries.enter(request.user, section, player, form.cleaned_data["alias"])

    return perform(request, act, _("You are entered."), _page_for(request, section.competition))


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    found, player = get_object_or_404(Competition, pk=pk), player_of(request.user, request.GET.get("player", ""))
    if not (player and (entry := queries.entry_of(found, player))):
        raise Http404
    return perform(request, lambda: entries.withdraw(request.user, entry), _("Withdrawn."), _page_for(request, found))


@public_event_panels.register()
def event_panel(event: Event) -> Panel | None:
    section = queries.all_sections().filter(event=event).first()
    if section is None:
        return None
    context = {"section": section, "is_open": queries.takes_entries(section)}
    return Panel("tournaments/competitions/event_panel.html", context)
