from decimal import Decimal
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema

from federation.web.api.base import responses, routers
from tournaments.crosstable.draft import Row
from tournaments.events.queries import sanctioned_events
from tournaments.rounds import queries
from tournaments.rounds.queries import Shown

router = Router()
routers.append(router)


class SeatOut(Schema):
    no: int
    id: str = Field(description="Empty under an alias, for a hidden player and for a newcomer.")
    name: str
    unit: str
    team: str


class BoardOut(Schema):
    table: str = Field(description="Such as 12, or 3-2 for the second game of a match. Empty where a report has none.")
    red: SeatOut
    black: SeatOut | None = Field(description="Null for a bye.")
    score: str = Field(description="Such as 2 : 0, in the event's own points; + and − are forfeits. Empty until known.")


class RoundOut(Schema):
    round: int
    boards: list[BoardOut]


class RoundsOut(Schema):
    official: bool = Field(description="Whether they are those of an approved report.")
    rounds: list[RoundOut]


class PlacingOut(Schema):
    rank: int | None
    player: SeatOut
    points: Decimal
    tie_breaks: dict[str, Decimal]


class TeamPlacingOut(Schema):
    rank: int | None
    name: str
    match_points: int
    game_points: Decimal


class StandingsOut(Schema):
    official: bool = Field(description="Whether they are those of an approved report.")
    rounds: int
    players: list[PlacingOut]
    teams: list[TeamPlacingOut]


def _shown(code: str) -> Shown:
    event = get_object_or_404(sanctioned_events(), code=code)
    play = queries.public_plays().filter(section__event=event).first()
    if found := queries.shown(play) if play else queries.official(event):
        return found
    raise Http404


def _seat(row: Row | None) -> dict[str, Any] | None:
    return {name: getattr(row, name) for name in SeatOut.model_fields} if row else None


@router.get("/events/{code}/rounds", response=responses(RoundsOut))
def rounds(request: HttpRequest, code: str) -> dict[str, Any]:
    """Each published round's boards: live while the event is played on the site, and from its report once approved."""
    shown = _shown(code)
    found = [
        {
            "round": round,
            "boards": [
                {"table": b.label, "red": _seat(b.red), "black": _seat(b.black), "score": b.score} for b in boards
            ],
        }
        for round, boards in shown.rounds.items()
    ]
    return {"official": shown.is_official, "rounds": found}


@router.get("/events/{code}/standings", response=responses(StandingsOut))
def standings(request: HttpRequest, code: str) -> dict[str, Any]:
    """Points and the event's own tie-breaks, in order of rank."""
    shown = _shown(code)
    players = [
        {"rank": each.rank or None, "player": _seat(each.row), "points": each.points, "tie_breaks": each.values}
        for each in shown.placings
    ]
    return {"official": shown.is_official, "rounds": len(shown.rounds), "players": players, "teams": shown.teams}
