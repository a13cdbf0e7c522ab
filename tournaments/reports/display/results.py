from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from ratings.national.engine.records import ChangeLine
from ratings.national.players.projection import EventChanges
from ratings.pools.queries import players
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import tally
from tournaments.crosstable.masking import masked, under_aliases, usable_aliases
from tournaments.events.models import Event, Report
from tournaments.events.queries import approved_report
from tournaments.reports.display.schools import without_schools
from tournaments.reports.models import Entrant
from tournaments.reports.queries import reports
from tournaments.reports.tracks.handlers import handler_for


@dataclass(frozen=True)
class PlayerResult:
    row: Row
    rank: int | None
    rating: int | None = None  # on the opening list, or in an open pool before the event
    performance: int | None = None
    line: ChangeLine | None = None
    change: int | None = None  # in an open pool
    points: Decimal = Decimal(0)
    tie_break: Decimal | None = None  # the first of the event's

    @property
    def tally(self) -> tuple[int, int, int]:
        return tally(self.row)


@dataclass(frozen=True)
class Results:
    draft: Draft
    ranks: dict[int, int]
    players: list[PlayerResult]
    changes: EventChanges | None


def stage_of(event: Event) -> str:
    """It says where the report stands, without saying what is in it."""
    if event.sanction != Event.Sanction.GRANTED:
        return event.sanction
    states = set(event.reports.values_list("state", flat=True))
    if Report.State.APPROVED in states:
        return "approved"
    if Report.State.SUBMITTED in states:
        return "under_review"
    return "awaiting_report" if event.last_day < timezone.localdate() else "scheduled"


def _by_rank(draft: Draft, placed: dict[int, int]) -> list[Row]:
    return sorted(draft.rows, key=lambda row: (row.no not in placed, placed.get(row.no), row.no))


def _pseudonymous_results(report: Report, draft: Draft, placed: dict[int, int]) -> Results:
    chosen, rows = dict(Entrant.of_every_pool.filter(report=report).values_list("no", "alias")), _by_rank(draft, placed)
    chosen = usable_aliases(draft, chosen)
    draft = under_aliases(draft, [(row, chosen[row.no] or _("Player %s") % no) for no, row in enumerate(rows, 1)])
    placed = {no: placed[row.no] for no, row in enumerate(rows, 1) if row.no in placed}
    return Results(draft, placed, [PlayerResult(row, placed.get(row.no)) for row in draft.rows], None)


def _players_now(report: Report, entered: dict[int, int]) -> dict[int, int]:
    """It goes by row number. A merge since the approval may have given a row another record."""
    if report.event.feeds_lists:
        return entered  # a merge moves these rows itself, and nobody is hidden from a national event
    now = players.survivors(entered.values())
    hidden = players.hidden_among(now.values())
    return {no: now[player] for no, player in entered.items() if now[player] not in hidden}


def results_of(event: Event, names_schools: bool = False) -> Results | None:
    report = approved_report(event)
    if report is None:
        return None
    draft = reports.settled_draft(report)
    entrants = list(Entrant.of_every_pool.filter(report=report).values_list("no", "player", "rank"))
    placed = {no: rank for no, _player, rank in entrants if rank}  # as approved, even where they were computed
    if event.pseudonymous:
        return _pseudonymous_results(report, draft, placed)
    shown = _players_now(report, {no: player for no, player, _rank in entrants})
    rows = (row if row.no in shown else replace(masked(row, _("Hidden player")), team=row.team) for row in draft.rows)
    draft = replace(draft, rows=tuple(rows))
    draft = draft if names_schools else without_schools(draft)
    figures, changes = handler_for(event).figures(report, shown)
    players = [PlayerResult(row, placed.get(row.no), *figures.get(row.no, ())) for row in _by_rank(draft, placed)]
    return Results(draft, placed, players, changes)
