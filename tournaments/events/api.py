import json
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, File, Query, Router, Schema, UploadedFile
from ninja.responses import NinjaJSONEncoder

from federation.audit.caching import cached
from federation.core.numbers import from_halves
from federation.core.tables.reader import MAX_BYTES
from federation.core.wording import as_json
from federation.register.api import PlayerOut, describe_players
from federation.register.models import Player
from federation.web.api.base import FindingOut, PageOut, Paging, Text, Token, caller, page, responses, routers
from ratings.national.api import LineOut, describe_line
from ratings.national.players.projection import ratings_and_k
from tournaments.crosstable.draft import MAX_PLAYERS, Row
from tournaments.crosstable.games import played_games, points
from tournaments.events import permissions, queries
from tournaments.events.models import Event, Track
from tournaments.formats.reading import Options
from tournaments.reports.assessment.checks import assess
from tournaments.reports.display.results import results_of, stage_of
from tournaments.reports.matching import match_rows
from tournaments.reports.services import drafts

router = Router()
routers.append(router)


class EventOut(Schema):
    code: str
    name: str
    first_day: date
    last_day: date
    place: str
    host: str | None = Field(None, alias="host.name")
    system: str
    rounds: int | None
    title_level: str
    championship: str
    list: str | None = Field(description="The national list that it counts for.")
    pool: str | None = Field(description="The open pool that it counts in, instead.")
    pseudonymous: bool
    track: str = Field(description="national, open or unrated.")

    @staticmethod
    def resolve_list(event: Event) -> str | None:
        return event.period.name if event.feeds_lists else None


class EventPlayerOut(Schema):
    no: int
    id: str = Field(description="Empty under an alias, and for a hidden player.")
    name: str
    unit: str
    team: str
    rank: int | None
    points: Decimal = Field(description="In the event's own scoring.")
    rating: int | None
    performance: int | None
    line: LineOut | None
    change: int | None = Field(description="In an open pool.")


class EventGameOut(Schema):
    round: int
    red: str
    black: str
    red_no: int
    black_no: int
    red_score: Decimal
    colours_known: bool


class EventDetailOut(Schema):
    event: EventOut
    report: str = Field(
        description="scheduled, awaiting_report, under_review or approved. For an event that is no longer sanctioned: "
        "applied, refused, withdrawn, called_off or voided."
    )
    official: bool = Field(description="Whether the rating changes are those of a published list.")
    players: list[EventPlayerOut]
    games: list[EventGameOut] = Field(description="Games over the board, playoffs aside.")


class EventQuery(Paging):
    ends_from: date | None = None
    ends_until: date | None = None
    open: bool = Field(False, description="The open events instead of the national ones.")
    unrated: bool = Field(False, description="The unrated events instead of the national ones.")


class PlayerRange(Schema):
    offset: int = Field(0, ge=0, le=MAX_PLAYERS)
    limit: int | None = Field(None, ge=1, le=MAX_PLAYERS)


class EntrantIn(Schema):
    id: Text = ""
    name: Text = ""
    unit: Text = ""


class EntryList(Schema):
    players: list[EntrantIn] = Field(max_length=MAX_PLAYERS)
    on: date | None = Field(None, description="The event's first day; by default today.")


class EntrantOut(Schema):
    player: PlayerOut | None = Field(description="Null unless exactly one player fits.")
    rating: int | None
    k: int | None
    findings: list[FindingOut]


class DraftOut(Schema):
    event: str
    version: int
    repeated: bool = Field(description="The file was already filed, and nothing changed.")
    url: str = Field(description="Where the chief arbiter checks and signs it.")
    findings: list[FindingOut]


@router.get("/events", response=responses(PageOut[EventOut]))
def events(request: HttpRequest, query: Query[EventQuery]) -> dict[str, Any]:
    """The sanctioned events."""
    days = (query.ends_from or date.min, query.ends_until or date.max)
    track = Track.OPEN if query.open else Track.UNRATED if query.unrated else Track.NATIONAL
    found = queries.sanctioned_events().filter(track=track, last_day__range=days)
    return page(found, "pk", query, queries.with_rulebooks)


@router.get(
    "/events/{code}",
    response=responses(EventDetailOut),
    operation_id="tournaments_api_event",
    url_name="event",
    summary="Event",
)
def event_or_part(request: HttpRequest, code: str, part: Query[PlayerRange]) -> HttpResponse:
    """An event, with its results once they are approved.

    `offset` and `limit` give some of the players, in order of rank, with the games in which those had Red.
    """
    detail, whole = cached(("event in the API", code), lambda: _ready_to_send(event(request, code)), large=True)
    if part.offset or part.limit:
        players = detail["players"][part.offset :][: part.limit]
        numbers = {each["no"] for each in players}
        games = [each for each in detail["games"] if each["red_no"] in numbers]
        whole = _as_json(detail | {"players": players, "games": games})
    return HttpResponse(whole, "application/json; charset=utf-8")


def _as_json(detail: dict[str, Any]) -> bytes:
    return json.dumps(detail, cls=NinjaJSONEncoder, ensure_ascii=False).encode()


def _ready_to_send(detail: dict[str, Any]) -> tuple[dict[str, Any], bytes]:
    detail = EventDetailOut.model_validate(detail).model_dump()
    return detail, _as_json(detail)


def event(request: HttpRequest, code: str) -> dict[str, Any]:
    found = get_object_or_404(queries.events_with_pages(), code=code)
    detail: dict[str, Any] = {"event": found, "report": stage_of(found), "official": False, "players": [], "games": []}
    if results := results_of(found):
        ids = {row.no: row.id for row in results.draft.rows}
        detail["official"] = bool(results.changes and results.changes.is_official)
        detail["players"] = [
            {name: getattr(each.row, name) for name in ("no", "id", "name", "unit", "team")}
            | {"rank": each.rank, "rating": each.rating, "performance": each.performance, "change": each.change}
            | {"points": points(each.row, results.draft.scoring), "line": each.line and describe_line(each.line)}
            for each in results.players
        ]
        detail["games"] = [
            {
                "round": round,
                "red": ids[red],
                "black": ids[black],
                "red_no": red,
                "black_no": black,
                "red_score": from_halves(score),
                "colours_known": known,
            }
            for red, black, score, round, known in played_games(results.draft)
        ]
    return detail


@router.post("/entry-lists/lookup", response=responses(list[EntrantOut]), auth=Token())
def look_up(request: HttpRequest, entries: EntryList) -> list[dict[str, Any]]:
    """Matches each entry by ID, or by name and unit, and answers in the same order."""
    rows = [Row(no, entry.name, entry.id, entry.unit) for no, entry in enumerate(entries.players, 1)]
    names = dict(Player.objects.filter(public_id__in=[row.id for row in rows]).values_list("public_id", "name"))
    matches = match_rows([replace(row, name=row.name or names.get(row.id, row.id)) for row in rows]).values()
    players = [match.player for match in matches if match.player]
    described = dict(zip((player.pk for player in players), describe_players(players), strict=True))
    figures = ratings_and_k(entries.on or timezone.localdate(), list(described))
    return [
        dict(zip(("rating", "k"), figures.get(match.key, (None, None)), strict=True))
        | {"player": described.get(match.key), "findings": list(map(as_json, match.findings))}
        for match in matches
    ]


@router.post("/events/{code}/draft", response=responses(DraftOut), auth=Token())
def file_draft(
    request: HttpRequest,
    code: str,
    file: File[UploadedFile],
    answer: Query[list[Text]] = [],  # noqa: B006
) -> dict[str, Any]:
    """Fills the event's draft from a report file, in any layout that the upload page reads.

    The token's owner must be one of the event's arbiters, its pairing officer or its organiser. Sending the same file
    again changes nothing. Settle a question about an ambiguous file with `answer=KEY=VALUE`.
    """
    found: Event = get_object_or_404(permissions.visible_events(caller(request)), code=code)
    options = Options(answers=dict(each.partition("=")[::2] for each in answer))
    report, repeated = drafts.file_draft(
        caller(request), found, file.name or "report", file.read(MAX_BYTES + 1), options
    )
    findings = list(map(as_json, assess(report).findings))
    url = request.build_absolute_uri(found.desk_url)
    return {"event": found.code, "version": report.number, "repeated": repeated, "url": url, "findings": findings}
