from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from federation.web.api.base import PageOut, Paging, Text, responses, routers
from ratings.pools.api import shown_player
from ratings.rankings import exports
from ratings.rankings.ages import BANDS
from ratings.rankings.models import EARLIEST, LATEST, Edition, Ranking
from ratings.rankings.queries import rankings as ranking_queries
from ratings.rankings.queries import rows as row_queries
from ratings.rankings.queries.explanations import explanations_of
from ratings.rankings.rules.results import Fate, Row, Tie

router = Router()
routers.append(router)


class DayQuery(Schema):
    on: date | None = Field(None, description="Today by default. From 1950 to 2199.")

    @property
    def day(self) -> date:
        if self.on and not EARLIEST <= self.on <= LATEST:
            raise HttpError(404, "No ranking is worked out for that day.")
        return self.on or timezone.localdate()


class RowsQuery(Paging):
    sex: Literal["M", "F"] = "M"
    unit: Text = ""
    age: Text = Field("", description=f"An age band: {', '.join(BANDS)}.")


class RankingQuery(RowsQuery, DayQuery):
    pass


class ListQuery(RowsQuery):
    revision: int | None = Field(None, ge=1, le=10_000, description="The latest by default.")


class BandOut(Schema):
    first: int
    last: int
    points: dict[str, int] = Field(description="By level.")


class RankingOut(Schema):
    code: str
    name: str
    table: int = Field(description="The number of the table in force on that day.")
    is_invented: bool = Field(description="Its points are Dengji's own default.")
    window_days: int
    best: int
    youngest: int | None
    oldest: int | None
    host: str | None
    ties: list[Tie]
    bands: list[BandOut]


class RankingRowOut(Schema):
    rank: int
    id: str | None = Field(description="Null for a hidden player, as are the name and the unit.")
    name: str | None
    unit: str | None
    points: int
    events: int
    best: int


class RankingResultOut(Schema):
    event: str | None = Field(description="Its code; null for results loaded as ranks alone.")
    name: str
    last_day: date
    level: str
    rank: int
    points: int
    expires: date = Field(description="The first day on which it no longer counts.")
    fate: Fate


class RankingPlayerOut(Schema):
    rank: int | None
    points: int
    results: list[RankingResultOut]


class RankingListOut(Schema):
    number: int
    revision: int
    day: date
    notice: str
    reason: str
    published_at: datetime


def _public(code: str) -> Ranking:
    return get_object_or_404(ranking_queries.visible_rankings(), code=code)


def _page(rows: Sequence[Row], day: date, query: RowsQuery, edition: Edition | None = None) -> dict[str, Any]:
    """The cursor is the number of rows already read."""
    cursor = query.cursor or "0"
    if not (cursor.isascii() and cursor.isdigit()) or query.age not in ("", *BANDS):
        raise HttpError(404, "No page has this cursor or this age band.")
    rows = row_queries.narrowed(rows, day, query.unit, query.age, "", edition.units if edition else None)
    units: Mapping[int, str] | None = exports.units_of(edition) if edition else None
    end = int(cursor) + query.limit
    items = [
        line._asdict()
        | {"id": line.player and line.player.public_id, "name": line.player and line.player.name}
        | {"unit": line.unit or None}
        for line in row_queries.lines(rows[int(cursor) : end], (), units)
    ]
    return {"items": items, "next": str(end) if end < len(rows) else None}


@router.get("/rankings", response=responses(list[RankingOut]))
def rankings(request: HttpRequest, query: Query[DayQuery]) -> list[dict[str, Any]]:
    """The public points rankings, each with its rules on a day."""
    return [
        {name: getattr(table.rules, name) for name in ("window_days", "best", "youngest", "oldest", "ties")}
        | {"code": table.ranking.code, "name": str(table.ranking), "host": table.host and table.host.name}
        | {"table": table.number, "is_invented": table.is_invented}
        | {"bands": [band._asdict() for band in table.rules.bands]}
        for table in ranking_queries.tables_on(query.day, ranking_queries.visible_rankings())
    ]


@router.get("/rankings/{code}", response=responses(PageOut[RankingRowOut]))
def ranking_rows(request: HttpRequest, code: str, query: Query[RankingQuery]) -> dict[str, Any]:
    """A points ranking on any day."""
    table = ranking_queries.table_on(_public(code), query.day)
    return _page(ranking_queries.cached_rows(table, query.day, query.sex), query.day, query)


@router.get("/rankings/{code}/players/{id}", response=responses(RankingPlayerOut))
def ranking_player(request: HttpRequest, code: str, id: str, query: Query[DayQuery]) -> dict[str, Any]:
    """A player's results in a points ranking: which count, which are dropped, and when each expires."""
    for account in explanations_of(shown_player(id), query.day, [ranking_queries.table_on(_public(code), query.day)]):
        results = [
            vars(result) | {"event": None if event.is_archive else event.code, "name": event.name}
            for result, event in account.results
        ]
        return {"rank": account.rank, "points": account.points, "results": results}
    return {"rank": None, "points": 0, "results": []}


@router.get("/rankings/{code}/lists", response=responses(list[RankingListOut]))
def ranking_lists(request: HttpRequest, code: str) -> list[Edition]:
    """A points ranking's published lists, each in its latest revision. Withdrawn ones are left out."""
    return list(ranking_queries.current_editions().filter(ranking=_public(code)))


@router.get("/rankings/{code}/lists/{number}", response=responses(PageOut[RankingRowOut]))
def ranking_list_rows(request: HttpRequest, code: str, number: int, query: Query[ListQuery]) -> dict[str, Any]:
    """The rows of a published ranking list."""
    which = {"revision": query.revision} if query.revision else {"is_current": True}
    edition = get_object_or_404(ranking_queries.editions(), ranking=_public(code), number=number, **which)
    return _page(edition.rows[query.sex], edition.day, query, edition)
