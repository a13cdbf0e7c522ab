"""The live pages need no account, and are marked unofficial until the report is approved."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import quote_etag
from django.utils.translation import gettext as _

from federation.audit.caching import cached_page
from federation.site.public_url import qr_codes
from federation.site.public_url.queries import reachable_url
from federation.web.panels import Panel
from federation.web.views import number_in
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.signals import competition_panels
from tournaments.events.models import Event
from tournaments.events.signals import public_event_panels
from tournaments.reports.display.standings import headings
from tournaments.rounds import versions
from tournaments.rounds.live_parts import Part
from tournaments.rounds.models import Play
from tournaments.rounds.queries import Shown, public_plays, shown

WALL_ROWS = 24


@competition_panels.register()
def competition_panel(request: HttpRequest, competition: Competition) -> Panel | None:
    """The results take its place once they are all approved."""
    plays, query = list(public_plays().filter(section__competition=competition)), _text(request, "q")
    if not any(query or not shown(play).is_official for play in plays):
        return None
    html = Part(competition.pk, q=query).rendered(plays).html
    return Panel("tournaments/rounds/competition_panel.html", {"query": query, "html": html})


@public_event_panels.register(order=10)
def event_panel(event: Event) -> Panel | None:
    play = public_plays().filter(section__event=event, rounds__is_published=True).first()
    return Panel("tournaments/rounds/event_panel.html", {"play": play}) if play else None


def _competition(pk: int) -> Competition:
    return get_object_or_404(Competition.objects.filter(sections__event__was_granted=True).distinct(), pk=pk)


def _sections(competition: Competition) -> list[tuple[Play, Shown]]:
    return [(play, shown(play)) for play in public_plays().filter(section__competition=competition)]


def _text(request: HttpRequest, name: str, longest: int = 100) -> str:
    return request.GET.get(name, "").strip()[:longest]


def _page(request: HttpRequest, part: Part, plays: list[Play]) -> HttpResponse:
    def page() -> HttpResponse:
        title, html = part.rendered(plays)
        return render(
            request, "tournaments/rounds/live_page.html", {"title": title or _("Table and results"), "html": html}
        )

    return cached_page(request, page, version=part.version(versions.exact(plays)))


def section(request: HttpRequest, pk: int) -> HttpResponse:
    play, round = get_object_or_404(public_plays(), pk=pk), number_in(request, "round", 0)
    return _page(
        request,
        Part(play.section.competition_id, section=pk, round=round, standings=int("standings" in request.GET)),
        [play],
    )


def card_by_number(request: HttpRequest, pk: int, no: int) -> HttpResponse:
    """A card belongs to the entry, since numbers can be drawn again. Only a player from a file may have no entry."""
    play = get_object_or_404(public_plays(), pk=pk)
    known = versions.exact([play])[pk]
    if entry := next((entry for entry, own in known.numbers.items() if own == no), None):
        return redirect("entry_card", entry)
    if no not in known.cards:
        raise Http404
    return _page(request, Part(play.section.competition_id, section=pk, no=no), [play])


def card(request: HttpRequest, pk: int) -> HttpResponse:
    plays = list(public_plays().filter(section__entries=pk))
    holder = plays[0].section if plays else get_object_or_404(Section, entries=pk, event__was_granted=True)
    return _page(request, Part(holder.competition_id, entry=pk), plays)


@login_not_required
def now(request: HttpRequest, pk: int) -> HttpResponse:
    """A page asks for its live part every few seconds. Unless that has changed, no session or template is needed."""
    numbers = {name: number_in(request, name, 0) for name in ("entry", "section", "no", "round", "standings")}
    part = Part(pk, q=_text(request, "q"), found=_text(request, "found", 1000), **numbers)
    known, seen = versions.recent(pk), request.headers.get("If-None-Match")
    if seen == quote_etag(part.version(known)):
        return HttpResponseNotModified()
    return HttpResponse(part.changed(known) if seen else part.rendered().html, headers={"Cache-Control": "no-cache"})


def wall(request: HttpRequest, pk: int) -> HttpResponse:
    """It shows each section's round, and then its standings. The page asks for the next screen."""
    competition = _competition(pk)
    screens: list[dict[str, Any]] = []
    for play, seen in _sections(competition):
        round = seen.current_round
        boards = seen.rounds.get(round, [])
        lists: dict[str, list[Any]] = {"boards": boards}
        if any(each.rank for each in seen.placings):
            lists |= {"teams": seen.teams} if seen.teams else {"placings": seen.placings_with_clubs}
        for name, rows in lists.items():
            common = {"play": play, "shown": seen, "round": round, "tie_breaks": headings(seen.placings)}
            screens += [{**common, name: rows[start : start + WALL_ROWS]} for start in range(0, len(rows), WALL_ROWS)]
    number = (number_in(request, "screen") - 1) % max(len(screens), 1)
    context = {
        "competition": competition,
        "screen": number + 1,
        "screens": len(screens),
        "reachable_url": reachable_url(request),
        **(screens[number] if screens else {}),
    }
    return render(request, "tournaments/rounds/wall.html", context)


def qr_code(request: HttpRequest, pk: int) -> HttpResponse:
    return qr_codes.for_screen(request, _competition(pk).get_absolute_url())
