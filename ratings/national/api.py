from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Query, Router, Schema

from federation.core.numbers import from_halves, from_hundredths
from federation.register.models import Player
from federation.web.api.base import PageOut, Paging, Text, page, responses, routers
from ratings.imported_lists.queries import published, rows_of
from ratings.national import queries
from ratings.national.engine.records import ChangeLine
from ratings.national.lists import queries as list_queries
from ratings.national.models import ListEntry, Revision
from ratings.national.players import queries as player_queries
from ratings.national.players.calculation import published_calculation
from ratings.national.players.projection import ratings_and_k

router = Router()
routers.append(router)


class ListOut(Schema):
    name: str = Field(alias="list_name")
    revision: int = Field(alias="number")
    takes_effect: date = Field(alias="period.takes_effect")
    first_day: date = Field(alias="period.first_day")
    last_day: date = Field(alias="period.last_day")
    published_at: datetime


class OldListOut(Schema):
    day: date
    source: str
    imported: bool = True


class OldEntryOut(Schema):
    rank: int
    id: str = Field(alias="public_id", description="Empty for a row that is tied to nobody in the register.")
    name: str
    sex: str
    unit: str
    title: str = Field(description="A title's code, or else the text as printed.")
    rating: int


class EntryOut(Schema):
    rank: int
    id: str = Field(alias="public_id")
    name: str
    sex: str
    unit: str
    title: str
    rating: int
    change: int | None = Field(description="Against the list before; null for a new rating.")
    games: int


class EntryQuery(Paging):
    sex: Literal["M", "F"] = "M"
    unit: Text = ""
    title: Text = Field("", description="A title's code.")
    activity: Literal["", "active", "inactive"] = ""


class HistoryOut(Schema):
    list: str
    rating: int | None
    change: int | None
    games: int
    rank: int | None = Field(description="Null below the list's floor, and for a player left off the list.")
    peak: int | None


class LineOut(Schema):
    kind: str
    source: str = Field(description="The event's code, or the code of the title that lifts.")
    games: int | None
    score: Decimal | None
    average: int | None
    expected: Decimal | None
    k: int | None
    change: Decimal = Field(description="Exact and unrounded, as a string.")
    champion_protected: bool


class GameOut(Schema):
    event: str
    round: int
    opponent: str
    colour: str = Field(description="r, b, or empty where it is not known.")
    score: Decimal
    opponent_value: int
    verdict: str = Field(description="counts, unrated_opponent or struck_out.")


class CalculationOut(Schema):
    opening: int | None
    rating: int | None
    lines: list[LineOut]
    games: list[GameOut]


class RatingOut(Schema):
    list: str | None = Field(description="The list in force on that day.")
    rating: int | None
    k: int | None = Field(description="For an event that ends on that day, after the events approved so far.")


def describe_line(line: ChangeLine) -> dict[str, Any]:
    exact = {
        "score": from_halves(line.score),
        "expected": from_hundredths(line.expected),
        "change": from_hundredths(line.change),
    }
    return {**line._asdict(), **exact, "champion_protected": line.protected}


def _published(name: str) -> Revision:
    return get_object_or_404(queries.current_revisions(), list_name=name)


@router.get("/lists", response=responses(PageOut[ListOut] | PageOut[OldListOut]))
def lists(request: HttpRequest, paging: Query[Paging], imported: bool = False) -> dict[str, Any]:
    """The published lists, each in its latest revision. With `imported`, the old lists kept as history instead."""
    return page(published() if imported else queries.current_revisions(), "pk", paging, list)


@router.get("/lists/imported/{day}/entries", response=responses(PageOut[OldEntryOut]))
def old_entries(request: HttpRequest, day: date, paging: Query[Paging]) -> dict[str, Any]:
    """An imported list's rows, in the order of its file."""
    return page(rows_of(get_object_or_404(published(), day=day)), "pk", paging, list)


@router.get("/lists/{name}", response=responses(ListOut))
def one_list(request: HttpRequest, name: str) -> Revision:
    """A list, named like 2024-07."""
    return _published(name)


@router.get("/lists/{name}/entries", response=responses(PageOut[EntryOut]))
def entries(request: HttpRequest, name: str, query: Query[EntryQuery]) -> dict[str, Any]:
    """A list's men or women, in order of rank."""
    found = list_queries.listed(_published(name), query.sex, query.unit, query.title, query.activity)
    return page(found, "position", query, list)


def _history_row(revision: Revision, entry: ListEntry) -> dict[str, Any]:
    figures = {name: getattr(entry, name) for name in ("rating", "change", "games", "peak")}
    return {"list": revision.list_name, "rank": entry.rank if entry.listed else None, **figures}


@router.get("/players/{id}/history", response=responses(list[HistoryOut]))
def player_history(request: HttpRequest, id: str) -> list[dict[str, Any]]:
    """A player on each list, oldest first."""
    player = get_object_or_404(Player, public_id=id)
    return [_history_row(revision, entry) for revision, entry in player_queries.entries_of(player) if entry]


@router.get("/players/{id}/calculations/{name}", response=responses(CalculationOut))
def calculation(request: HttpRequest, id: str, name: str, revision: int | None = None) -> dict[str, Any]:
    """From the opening rating to the one on that list, or on an earlier revision. An imported list has none."""
    numbered = (each for each in queries.published_revisions() if (each.list_name, each.number) == (name, revision))
    if (chosen := _published(name) if revision is None else next(numbered, None)) is None:
        raise Http404
    found = published_calculation(get_object_or_404(Player, public_id=id), chosen)
    if found is None:
        raise Http404
    games = [
        {
            **vars(game),
            "event": step.event.code,
            "opponent": found.names[game.opponent][0],
            "score": from_halves(game.score),
            "opponent_value": game.value,
        }
        for step in found.steps.events
        for game in step.games
    ]
    lines = list(map(describe_line, found.steps.lines))
    return {"opening": found.steps.opening.rating, "rating": found.steps.closing.rating, "lines": lines, "games": games}


@router.get("/players/{id}/rating", response=responses(RatingOut))
def rating_in_force(request: HttpRequest, id: str, on: date | None = None) -> dict[str, Any]:
    """The rating and K in force on a day, by default today."""
    player, day = get_object_or_404(Player, public_id=id), on or timezone.localdate()
    revision = queries.list_in_force(day)
    rating, k = ratings_and_k(day, [player.pk]).get(player.pk, (None, None))
    return {"list": revision.list_name if revision else None, "rating": rating, "k": k}
