"""The public and the hall see a section live until its report is approved, and officially from then on."""

from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.audit.caching import cached
from federation.core.names import name_key
from federation.core.numbers import plain
from federation.register.models import Player
from ratings.national.engine.records import System
from ratings.pools.queries import players
from tournaments.crosstable.cells import Result, Side
from tournaments.crosstable.counting import counted
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import points
from tournaments.crosstable.masking import masked, usable_aliases
from tournaments.crosstable.standings import Placing, TeamStanding, report_standings, team_standings
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.reports.display.crosstable import pairings
from tournaments.reports.display.results import results_of
from tournaments.reports.display.schools import public_clubs, without_schools
from tournaments.reports.queries import reports
from tournaments.rounds.models import Play
from tournaments.rounds.scoresheet import Scoresheet, sides_on


class Audience(Enum):
    PUBLIC = auto()
    HALL = auto()  # The organiser's printouts also name schools.
    ARBITERS = auto()  # Their own papers have everyone's real name.


@dataclass(frozen=True)
class ShownBoard:
    key: int
    label: str  # the table, and the game where it has several
    red: Row
    black: Row | None
    score: str  # empty until the result is in
    before: tuple[Decimal, Decimal] = (Decimal(0), Decimal(0))  # each side's points as the round began
    is_playoff: bool = False
    colours_known: bool = True
    is_against_empty_chair: bool = False
    heading: tuple[str, ...] = ()  # on a table's first board: two teams around their score, or what a match is for

    @property
    def no_opponent(self) -> str:
        return _("Empty board") if self.is_against_empty_chair else _("bye")


@dataclass(frozen=True)
class Shown:
    draft: Draft
    system: System
    placings: list[Placing]
    rounds: dict[int, list[ShownBoard]]
    planned_rounds: int
    is_official: bool
    teams: list[TeamStanding] = field(default_factory=list)
    clubs: dict[int, str] = field(default_factory=dict)  # by row number
    team_placings: list[Placing] = field(default_factory=list)  # with their tie-breaks, where they were played here
    withdrawn: frozenset[int] = frozenset()  # row numbers
    current_round: int = 0
    entries: dict[int, int] = field(default_factory=dict)  # an entry's primary key, by row number

    @property
    def placings_with_clubs(self) -> list[Placing]:
        """A hall knows a child by the club rather than by the unit."""
        return [replace(e, row=replace(e.row, unit=self.clubs.get(e.row.no) or e.row.unit)) for e in self.placings]

    @property
    def level_teams(self) -> list[Placing]:
        """It returns those whose order only the tie-breaks explain."""
        figures = {team.name: (team.match_points, team.game_points) for team in self.teams}
        counts = Counter(figures.values())
        return [each for each in self.team_placings if counts[figures[each.row.name]] > 1]

    @property
    def moment(self) -> str:
        """It returns what live standings are those of."""
        if self.is_official or not self.rounds:
            return ""
        round, boards = self.current_round, self.rounds[self.current_round]
        if all(board.score for board in boards):
            return _("after round %s") % round
        if round < len(self.rounds) and any(board.score for board in boards):
            return _("while round %s is played") % round
        return _("after round %s") % (round - 1) if round > 1 else ""


def public_plays() -> QuerySet[Play]:
    on = Play.objects.filter(section__event__sanction=Event.Sanction.GRANTED, version__gt=0)
    return on.select_related("section__event", "section__competition").order_by("pk")


def shown(play: Play) -> Shown:
    """A thousand parents ask for the same few sections, so each is worked out once for each change."""
    return cached(("section", play.pk), lambda: worked_out(play), version=play.version)


def worked_out(play: Play, audience: Audience = Audience.PUBLIC) -> Shown:
    sheet = Scoresheet(play)
    played, reported = live(sheet, audience), official(play.event, audience)
    if reported is None:
        return played
    clubs = _clubs(sheet, reported.draft, audience)
    # The report may have been fixed since the boards were played, and then only its own games are true.
    if not _same_games(played.draft, reported.draft):
        return replace(
            reported, clubs=clubs, entries=played.entries if _same_rows(played.draft, reported.draft) else {}
        )
    same_teams = {team.name: team.rank for team in played.teams} == {team.name: team.rank for team in reported.teams}
    return replace(
        reported,
        rounds=played.rounds,
        clubs=clubs,
        team_placings=played.team_placings * same_teams,
        withdrawn=played.withdrawn,
        entries=played.entries,
    )


def official(event: Event, audience: Audience = Audience.PUBLIC) -> Shown | None:
    if (report := approved_report(event)) is None:
        return None
    system = System(event.system)
    results = None if audience is Audience.ARBITERS else results_of(event, names_schools=audience is Audience.HALL)
    draft = results.draft if results else reports.settled_draft(report)
    placings = report_standings(draft, system, results.ranks if results else reports.approved_ranks(report))
    return Shown(
        draft,
        system,
        placings,
        _boards_of_a_report(draft),
        draft.rounds,
        True,
        team_standings(draft),
        current_round=draft.rounds,
    )


def _clubs(sheet: Scoresheet, draft: Draft, audience: Audience) -> dict[int, str]:
    """It goes by row number, for those whom the draft shows under their own names."""
    names = {row.no: row.name for row in draft.rows}
    clubs = {no: each.club for no, each in sheet.starters.items() if names.get(no) == each.name}
    named = public_clubs(clubs.values()) if audience is Audience.PUBLIC else set(clubs.values())
    return {no: club for no, club in clubs.items() if club in named}


def _same_rows(played: Draft, reported: Draft) -> bool:
    return {(row.no, row.name) for row in played.rows} == {(row.no, row.name) for row in reported.rows}


def _same_games(played: Draft, reported: Draft) -> bool:
    def games(draft: Draft) -> dict[int, list[str]]:
        return {row.no: [row.cell(round) for round in range(1, draft.rounds + 1)] for row in draft.rows}

    return games(played) == games(reported)


def _boards_of_a_report(draft: Draft) -> dict[int, list[ShownBoard]]:
    return {
        round: [ShownBoard(0, "", red, black, score) for red, score, black in pairings(draft, round)]
        for round in range(1, draft.rounds + 1)
    }


def live(sheet: Scoresheet, audience: Audience = Audience.PUBLIC) -> Shown:
    play, draft = sheet.play, sheet.ranked_draft if audience is Audience.ARBITERS else _masked(sheet)
    draft = without_schools(draft) if audience is Audience.PUBLIC else draft
    rows = {row.no: row for row in draft.rows}
    rounds = {round: _shown_boards(sheet, rows, round) for round in sheet.boards}
    has_begun = bool(counted(draft).rounds)
    placings = [replace(each, row=rows[each.row.no], rank=each.rank * has_begun) for each in sheet.placings]
    clubs = _clubs(sheet, draft, audience)
    # An alias hides a team's name too.
    teams = [
        replace(each, row=Row(each.row.no, rows[sheet.teams[each.row.no][0].no].team))
        for each in (sheet.team_placings if sheet.teams else ())
    ]
    found = Shown(draft, play.system, placings, rounds, sheet.planned_rounds, False, _teams(sheet, draft), clubs, teams)
    withdrawn = frozenset(no for no, each in sheet.starters.items() if each.is_withdrawn)
    entries = {no: each.entry_id for no, each in sheet.starters.items() if each.entry_id}
    return replace(found, withdrawn=withdrawn, current_round=sheet.current_round, entries=entries)


def _teams(sheet: Scoresheet, draft: Draft) -> list[TeamStanding]:
    """A match that is still being played has given no match points yet."""
    if not sheet.teams:
        return []
    earned = {each.row.no: int(each.points) for each in sheet.team_placings}
    found = team_standings(draft) if counted(draft).rounds else [replace(t, rank=None) for t in team_standings(draft)]
    return [replace(team, match_points=earned[sheet.starters[team.members[0].no].team_no or 0]) for team in found]


def _masked(sheet: Scoresheet) -> Draft:
    draft, event = sheet.ranked_draft, sheet.play.event
    if event.pseudonymous:
        aliases = usable_aliases(draft, {no: each.alias for no, each in sheet.starters.items()})
        teams = {name: _("Team %s") % no for no, name in sheet.names.items()} if sheet.teams else {}
        rows = [
            replace(masked(row, aliases[row.no] or _("Player %s") % row.no), team=teams.get(row.team, ""))
            for row in draft.rows
        ]
        return replace(draft, rows=tuple(rows), teams=tuple(replace(t, name=teams[t.name]) for t in draft.teams))
    hidden = set() if event.feeds_lists else _hidden(sheet)
    rows = [
        replace(masked(row, f"{_('Hidden player')} {row.no}"), team=row.team) if row.no in hidden else row
        for row in draft.rows
    ]
    return replace(draft, rows=tuple(rows))


def _hidden(sheet: Scoresheet) -> set[int]:
    """A row that no record was matched to is hidden too, if it bears a hidden child's name."""
    starters = sheet.starters.values()
    now = players.survivors(each.player_id for each in starters if each.player_id)
    hidden = players.hidden_among(now.values())
    unmatched = {each.no: name_key(each.name) for each in starters if not each.player_id}
    namesakes = Player.objects.filter(name_key__in=unmatched.values(), is_hidden=True)
    names = set(namesakes.values_list("name_key", flat=True))
    return {each.no for each in starters if now.get(each.player_id or 0) in hidden or unmatched.get(each.no) in names}


def _shown_boards(sheet: Scoresheet, rows: dict[int, Row], round: int) -> list[ShownBoard]:
    boards, scoring, headings = sheet.boards[round], sheet.scoring, _headings(sheet, rows, round)
    games = Counter(board.table for board in boards)

    def before(row: Row | None) -> Decimal:
        return points(replace(row, cells=row.cells[: round - 1]), scoring) if row else Decimal(0)

    found = []
    for board in boards:
        red, black = rows[board.red.no], rows[board.black.no] if board.black else None
        table = board.round.hall_table(board.table)
        label = "" if table is None else f"{table}-{board.game}" if games[board.table] > 1 else str(table)
        score = " : ".join(_score(side, scoring) for _starter, side in sides_on(board)) if board.outcome else ""
        facts = (board.is_playoff, board.colours_known, board.is_against_empty_chair, headings.pop(board.table, ()))
        found.append(ShownBoard(board.pk, label, red, black, score, (before(red), before(black)), *facts))
    return found


def _headings(sheet: Scoresheet, rows: dict[int, Row], round: int) -> dict[int, tuple[str, ...]]:
    play, tables = sheet.play, sheet.rounds[round - 1].tables
    if play.system is System.KNOCKOUT and not play.is_from_files and round == sheet.planned_rounds and tables[1:]:
        return {1: ("", _("Final"), ""), 2: ("", _("Match for third place"), "")}
    if not sheet.teams:
        return {}
    names, scored = {no: rows[members[0].no].team for no, members in sheet.teams.items()}, sheet.team_points(round)
    return {
        table: (names[pair[0]], f"{plain(scored[pair[0]])} : {plain(scored[pair[1]])}", names[pair[1]])
        for table, pair in enumerate(tables, 1)
        if pair and pair[1]
    }


def _score(side: Side, scoring: Scoring) -> str:
    forfeits = {Result.FORFEIT_WIN: "+", Result.FORFEIT_LOSS: "−"}
    return forfeits.get(side.result) or plain(replace(side, playoff=False).points(scoring))
