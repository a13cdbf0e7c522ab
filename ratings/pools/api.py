from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from federation.core.numbers import from_halves, from_hundredths
from federation.register.models import Player, Title, Unit
from federation.web.api.base import PageOut, Paging, Text, responses, routers
from ratings.pools.models import Rating
from ratings.pools.queries import history
from ratings.pools.queries.leaderboard import board
from ratings.pools.rules import Pool

router = Router()
routers.append(router)


class BoardQuery(Paging):
    unit: Text = ""
    grade: Text = Field("", description="A title's code.")


class PlaceOut(Schema):
    rank: int
    id: str
    name: str
    unit: str
    rating: int


class OpenRoundOut(Schema):
    round: int
    opponent: str | None = Field(description="An ID; null for a hidden player.")
    opponent_rating: int
    score: Decimal
    change: Decimal


class OpenEventOut(Schema):
    event: str
    last_day: date
    before: int
    after: int
    k: int
    rounds: list[OpenRoundOut]


class OpenRatingOut(Schema):
    rating: int
    peak: int
    events: list[OpenEventOut] = Field(description="The latest first. Pseudonymous events are left out.")


class HistoryQuery(Schema):
    offset: int = Field(0, ge=0, le=100_000)
    limit: int = Field(20, ge=1, le=50)


def places(rows: QuerySet[Any], query: BoardQuery) -> dict[str, Any]:
    unit = get_object_or_404(Unit, name=query.unit) if query.unit else None
    grade = get_object_or_404(Title, code=query.grade) if query.grade else None
    found = board(rows, query.cursor, query.limit, unit, grade)
    items = [
        PlaceOut(rank=rank, id=row.player.public_id, name=row.player.name, unit=row.player.unit.name, rating=row.rating)
        for rank, row in found.places
    ]
    return {"items": items, "next": found.next}


def shown_player(public_id: str) -> Player:
    return get_object_or_404(Player, public_id=public_id, is_hidden=False)


@router.get("/pools/{pool}", response=responses(PageOut[PlaceOut]))
def pool_leaderboard(request: HttpRequest, pool: Pool, query: Query[BoardQuery]) -> dict[str, Any]:
    """An open pool's leaderboard."""
    return places(Rating.objects.filter(pool=pool), query)


@router.get("/pools/{pool}/players/{id}", response=responses(OpenRatingOut))
def pool_player(request: HttpRequest, pool: Pool, id: str, query: Query[HistoryQuery]) -> dict[str, Any]:
    """A player's rating and history in an open pool."""
    player = shown_player(id)
    rating = get_object_or_404(Rating, player=player, pool=pool)
    steps = list(history.steps_of(player, pool)[query.offset : query.offset + query.limit])
    events = [
        {
            **{name: getattr(step, name) for name in ("before", "after", "k")},
            "event": step.event.code,
            "last_day": step.event.result.last_day,
            "rounds": [
                {
                    "round": each.number,
                    "opponent": each.opponent and each.opponent.public_id,
                    "opponent_rating": each.opponent_rating,
                    "score": from_halves(each.score),
                    "change": from_hundredths(each.change or 0),
                }
                for each in rounds
            ],
        }
        for step, rounds in history.with_rounds(player, steps)
    ]
    return {"rating": rating.rating, "peak": rating.peak, "events": events}
