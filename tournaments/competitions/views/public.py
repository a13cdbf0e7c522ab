from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from federation.core import uploads
from federation.core.models import User
from federation.web.panels import Panel
from federation.web.views import download
from ratings.pools.queries.players import player_of, players_of
from tournaments.competitions import admission, queries
from tournaments.competitions.forms.sections import PLAY
from tournaments.competitions.models import Competition, WaitingEntry
from tournaments.competitions.services import competitions, squads
from tournaments.competitions.signals import competition_panels
from tournaments.events.models import Event, Report
from tournaments.events.signals import public_event_panels
from tournaments.events.views.public import leaders

PODIUM = 3


def require_public(request: HttpRequest, competition: Competition, events: Iterable[Event]) -> None:
    """Until a section is sanctioned, only those who run it see it."""
    user = request.user
    if not any(event.was_granted for event in events) and not (
        isinstance(user, User) and competitions.runs(user, competition)
    ):
        raise Http404


def regulations(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Competition.objects.exclude(attachment=""), pk=pk)
    require_public(request, found, (section.event for section in queries.sections_of(found)))
    response = download(uploads.content(found.attachment), found.attachment_name)
    response["Content-Type"] = "application/octet-stream"
    return response


def competition(request: HttpRequest, pk: int) -> HttpResponse:
    """One page serves from the announcement, through the entries and the rounds, to the results."""
    found, user = get_object_or_404(Competition, pk=pk), request.user
    sections = _shown_sections(request, found)
    player = player_of(user, request.GET.get("player", ""))
    entry = player and queries.entry_of(found, player)
    offers = [
        {
            "section": section,
            "is_open": section.is_open,
            "verdict": player and section.is_open and admission.judged(section, [player])[0],
            "leaders": section.is_approved and leaders(section.event)[: PODIUM if len(sections) > 1 else None],
        }
        for section in sections
    ]
    live = [section.event for section in sections if section.event.sanction == Event.Sanction.GRANTED]
    events = live or [section.event for section in sections]
    context = {
        "competition": found,
        "event": events[0],
        "days": {"first_day": min(e.first_day for e in events), "last_day": max(e.last_day for e in events)},
        # Those that admit the player come first.
        "offers": sorted(offers, key=lambda offer: bool(offer["verdict"] and offer["verdict"].refusal)),
        "play_differs": len({tuple(getattr(each.event, name) for name in PLAY) for each in sections}) > 1,
        "is_single": len(sections) == 1,
        "has_several": len(sections) > 1,
        "player": player,
        "family": players_of(user),
        "entry": entry if entry and entry.section.event in live else None,
        "is_open": any(section.is_open for section in sections),
        "opens_later": live and found.entries_open_at and found.entries_open_at > timezone.now(),
        "is_over": all(section.is_approved or section.event not in live for section in sections),
        "panels": competition_panels.collect(request, found),
        "has_squad": isinstance(user, User) and squads.may_enter_squads(user, found),
        "works_at": isinstance(user, User) and competitions.works_at(user, found),
    }
    return render(request, "tournaments/competitions/competition.html", context)


def _shown_sections(request: HttpRequest, found: Competition) -> list[Any]:
    """A section that was removed before anyone entered it is left out, and so is one that was never approved."""
    approved = Report.objects.filter(event=OuterRef("event"), state=Report.State.APPROVED)
    taking_entries = queries.sections_taking_entries().filter(pk=OuterRef("pk"))
    waiting = WaitingEntry.objects.filter(section=OuterRef("pk"), is_skipped=False).order_by().values("section")
    in_line = Coalesce(Subquery(waiting.annotate(count=Count("pk")).values("count")), 0)
    sections: list[Any] = list(
        queries.sections_of(found).annotate(
            is_open=Exists(taking_entries), is_approved=Exists(approved), in_line=in_line
        )
    )
    require_public(request, found, [section.event for section in sections])
    sections = [each for each in sections if each.event.was_granted] or sections
    gone = (Event.Sanction.CALLED_OFF, Event.Sanction.WITHDRAWN)
    return [each for each in sections if each.entered or each.event.sanction not in gone] or sections


@public_event_panels.register()
def event_panel(event: Event) -> Panel | None:
    section = queries.all_sections().filter(event=event).first()
    if section is None:
        return None
    context = {"section": section, "is_open": queries.takes_entries(section)}
    return Panel("tournaments/competitions/event_panel.html", context)
