"""This module covers a competition's tables for printing. Each is the same rows in a PDF and in a workbook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from federation.core.names import syllables
from federation.core.numbers import plain
from tournaments.competitions import queries as competition_queries
from tournaments.competitions.models import Section
from tournaments.crosstable.draft import Row
from tournaments.crosstable.games import tally
from tournaments.crosstable.standings import unit_totals
from tournaments.reports.display.crosstable import crosstable
from tournaments.reports.display.standings import headings
from tournaments.rounds import cards
from tournaments.rounds.queries import Shown
from tournaments.rounds.services.starters import numbers_of_entries

Sections = Sequence[tuple[Section, Shown]]


@dataclass(frozen=True)
class PrintedTable:
    title: str
    rows: list[Sequence[object]]  # the first is the header
    wide: Sequence[int] = ()  # the columns that take the spare room
    note: str = ""


def _from(shown: Shown, row: Row) -> str:
    return row.team or shown.clubs.get(row.no) or row.unit


def _name(shown: Shown, row: Row) -> str:
    return f"{row.name} ({_('Has withdrawn')})" if row.no in shown.withdrawn else row.name


def _status(shown: Shown) -> str:
    return "" if shown.is_official else _("Unofficial")


def _title(section: Section, *parts: str) -> str:
    return " ".join([section.name, *parts]).strip()


def _round(number: int) -> str:
    return _("Round %(round)s") % {"round": number}


def entry_list(section: Section) -> PrintedTable:
    """It includes real names: it is the organiser's, and tells a family the number that the public pages use."""
    numbers = numbers_of_entries(section)
    entered = sorted(
        competition_queries.entry_list(section), key=lambda each: (numbers.get(each[0].pk, 10**6), each[0].pk)
    )
    head = (
        _("No."),
        _("Name"),
        _("Sex"),
        _("ID"),
        _("Unit"),
        _("Club or school"),
        _("Grade"),
        _("Rating"),
        _("Checked in"),
    )
    rows = [
        (
            *(numbers.get(entry.pk, ""), player.name, player.get_sex_display(), player.public_id or _("Newcomer")),
            *(player.unit.name, entry.team or str(entry.club or ""), str(verdict.grade or ""), verdict.rating or ""),
            "√" * entry.checked_in,
        )
        for entry, player, verdict in entered
    ]
    return PrintedTable(_title(section, _("Entry list")), [head, *rows], wide=(1, 5))


def pairings_by_board(section: Section, shown: Shown, round: int) -> PrintedTable:
    number, unit, points = _("No."), _("Unit"), _("Points")
    head = (_("Table no."), number, unit, _("Red side"), points, _("Result"), points, _("Black side"), unit, number)
    rows: list[Sequence[object]] = []
    for board in shown.rounds[round]:
        red, black = board.red, board.black
        if board.heading:
            left, middle, right = board.heading
            rows.append(("", "", left, "", "", middle, "", "", right, ""))
        theirs = (
            (board.before[1], black.name, _from(shown, black), black.no) if black else ("", board.no_opponent, "", "")
        )
        rows.append((board.label, red.no, _from(shown, red), red.name, board.before[0], board.score or ":", *theirs))
    return PrintedTable(_title(section, _round(round), _("Pairing sheet")), [head, *rows], wide=(2, 3, 7, 8))


def pairings_by_name(section: Section, shown: Shown, round: int) -> PrintedTable:
    rows: list[Sequence[object]] = [(_("Name"), _("No."), _("Unit"), _("Table no."), _("Colour"), _("Opponent"))]
    for row in sorted(shown.draft.rows, key=lambda row: (syllables(row.name), row.no)):
        card = cards.card_of(shown, row.no)
        for line in (each for each in card.lines if each.round == round) if card else ():
            own = (row.name, row.no, _from(shown, row))
            if line.board and line.opponent:
                colour = _("Red") if line.is_red else _("Black")
                rows.append((*own, line.board.label, colour * line.board.colours_known, line.opponent.name))
            else:
                rows.append((*own, "", "", line.board.no_opponent if line.board else _("Not paired")))
    return PrintedTable(_title(section, _round(round), _("Pairing sheet by name")), rows, wide=(0, 2, 5))


def standings(section: Section, shown: Shown) -> Iterator[PrintedTable]:
    after = shown.moment
    if shown.teams:
        head = (_("Rank"), _("Team"), _("Players"), _("Match points"), _("Game points"))
        tie_breaks = {each.row.name: tuple(each.values.values()) for each in shown.team_placings}
        teams = [
            (
                team.rank or "",
                team.name,
                " ".join(row.name for row in team.members),
                team.match_points,
                team.game_points,
                *tie_breaks.get(team.name, ()),
            )
            for team in shown.teams
        ]
        whole = (*head, *map(str, headings(shown.team_placings)))
        yield PrintedTable(_title(section, _("Team standings"), after), [whole, *teams], (2,), _status(shown))
    rows: list[Sequence[object]] = [
        (_("Rank"), _("No."), _("Name"), _("Unit"), _("Points"), *map(str, headings(shown.placings)))
    ]
    for each in shown.placings:
        rows.append(
            (
                each.rank or "",
                each.row.no,
                _name(shown, each.row),
                _from(shown, each.row),
                each.points,
                *each.values.values(),
            )
        )
    yield PrintedTable(_title(section, _("Standings"), after), rows, (2, 3), _status(shown))


def results_table(section: Section, shown: Shown) -> PrintedTable:
    table = crosstable(shown.draft, {each.row.no: each.rank for each in shown.placings})
    rows: list[Sequence[object]] = [(_("No."), _("Name"), *table["rounds"], _("Points"), _("Rank"))]
    for line in table["lines"]:
        cells = ["\n".join(f"{game.opponent}\u00a0{game.result}" for game in games) for games, _wrong in line.cells]
        rows.append((line.row.no, line.row.name, *cells, line.points, line.rank or ""))
    legend = _("Each cell: the opponent's number, the colour, the points. + and − are forfeits; * is a playoff.")
    return PrintedTable(_title(section, _("Crosstable")), rows, range(1, shown.draft.rounds + 2), legend)


def totals(sections: Sections, best: int, by_club: bool) -> PrintedTable:
    """It works over all the individual sections. Someone with no club counts for the unit."""
    ranks = defaultdict(list)
    for _section, shown in sections:
        for each in shown.placings if not shown.teams else ():
            if each.rank and (name := _from(shown, each.row) if by_club else each.row.unit):
                ranks[name].append(each.rank)
    head = (_("Rank"), _("Unit"), _("The ranks that count"), _("Their sum"))
    rows = [
        (each.rank, each.name, " + ".join(map(str, each.best)), sum(each.best)) for each in unit_totals(ranks, best)
    ]
    note = _("The sum of the best %s ranks, lowest first. Those with fewer ranks come after.") % best
    status = next(filter(None, (_status(shown) for _section, shown in sections)), "")
    return PrintedTable(_("Units’ totals"), [head, *rows], (1, 2), f"{note} {status}")


@dataclass(frozen=True)
class Prize:
    section: str
    rank: int
    name: str
    of: str
    is_team: bool = False


def prizes(sections: Sections, places: int) -> list[Prize]:
    """A team section's go to its teams. All who share the last place get one, but nobody who never played."""
    found = []
    for section, shown in sections:
        winners = [(team.rank, team.name, " ".join(row.name for row in team.members)) for team in shown.teams]
        took_part = [each for each in shown.placings if each.points or any(tally(each.row))]
        winners = winners or [(each.rank, each.row.name, _from(shown, each.row)) for each in took_part]
        found += [
            Prize(section.name, rank, name, of, bool(shown.teams))
            for rank, name, of in winners
            if rank and rank <= places
        ]
    return found


def prize_list(sections: Sections, places: int) -> PrintedTable:
    rows = [
        (prize.section, prize.rank, *((prize.of, prize.name) if prize.is_team else (prize.name, prize.of)))
        for prize in prizes(sections, places)
    ]
    status = next(filter(None, (_status(shown) for _section, shown in sections)), "")
    heading = _("Section") if any(section.name for section, _shown in sections) else ""
    return PrintedTable(_("Prize list"), [(heading, _("Rank"), _("Name"), _("Unit")), *rows], (0, 2, 3), status)


def as_text(cell: object) -> str:
    return plain(cell) if isinstance(cell, Decimal) else str(cell)
