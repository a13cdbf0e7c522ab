from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from django.db.models import QuerySet

from tournaments.crosstable.draft import Draft, Identity
from tournaments.events.models import Event, Report, Track
from tournaments.reports.models import Comment, Entrant


def comments_on(event: Event) -> QuerySet[Comment]:
    return Comment.objects.filter(report__event=event).select_related("author", "report").defer("report__content")


def approved_entrants() -> QuerySet[Entrant]:
    """It covers national and unrated events."""
    return Entrant.objects.filter(report__state=Report.State.APPROVED)


def last_events(players: Iterable[int], other_than: Event | None = None) -> dict[int, tuple[date, str]]:
    """It returns the last day and the name of each player's latest approved national event."""
    entrants = approved_entrants().filter(player__in=list(players), report__event__track=Track.NATIONAL)
    if other_than:
        entrants = entrants.exclude(report__event=other_than)
    columns = ("player", "report__event__last_day", "report__event__name")
    return {player: (day, name) for player, day, name in entrants.order_by(columns[1]).values_list(*columns)}


def approved_ranks(report: Report) -> dict[int, int]:
    entrants = Entrant.of_every_pool.filter(report=report).values_list("no", "rank")
    return {no: rank for no, rank in entrants if rank}


def settled_draft(report: Report) -> Draft:
    """It returns the content, with the IDs that its newcomers got on approval."""
    entrants = Entrant.of_every_pool.filter(report=report)
    ids, draft = dict(entrants.values_list("no", "player__public_id")), report.draft
    if not ids:
        return draft
    rows = (replace(row, id=ids[row.no], identity=Identity.REGISTERED, sex="") for row in draft.rows)
    return replace(draft, rows=tuple(rows))
