"""A competition's tables for printing. Each has the same rows in a PDF and in a workbook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import compress

from django.utils.translation import gettext as _

from federation.core.names import syllables
from federation.core.numbers import plain
from federation.core.tables.sheet import spans
from federation.site.switches import is_on
from tournaments.competitions import queries as competition_queries
from tournaments.competitions.models import Competition, Section
from tournaments.crosstable.draft import Row
from tournaments.hall.queries import officials_of
from tournaments.prizes.queries import Results
from tournaments.prizes.wording import composition
from tournaments.reports.display.crosstable import crosstable
from tournaments.reports.display.standings import headings
from tournaments.rounds import cards, hall_tables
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
    shown = (*[True] * 6, is_on("grades"), section.event.shows_ratings, True)
    lines: list[Sequence[object]] = [tuple(compress(line, shown)) for line in (head, *rows)]
    return PrintedTable(_title(section, _("Entry list")), lines, wide=(1, 5))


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


def _unofficial(results: Results, sections: Sequence[Section]) -> str:
    return next(filter(None, (_status(results.shown(section)) for section in sections)), "")


def totals(results: Results) -> Iterator[PrintedTable]:
    head = (_("Rank"), _("Unit"), _("The ranks that count"), _("Their sum"))
    for total in results.totals:
        rows = [
            (each.rank, each.name, "" if each.name in total.masked else " + ".join(map(str, each.best)), sum(each.best))
            for each in total.rows
        ]
        note = f"{composition(total.rule)} {_unofficial(results, total.sections)}"
        yield PrintedTable(f"{total.heading} {_('Team totals')}".strip(), [head, *rows], (1, 2), note)


def prize_list(results: Results, only: Section | None) -> Iterator[PrintedTable]:
    if prizes := results.prizes(only):
        head = (_("Section") if len(results.sections) > 1 else "", _("Prize"), _("Winner"), _("Unit"))
        rows = [(each.heading, each.words, each.winner.shown_name, each.winner.shown_of) for each in prizes]
        yield PrintedTable(
            _("Prize list"), [head, *rows], (0, 2, 3), _unofficial(results, [only] if only else results.sections)
        )


def officials(competition: Competition, sections: Sequence[Section]) -> Iterator[PrintedTable]:
    def where(own: Sequence[Section]) -> list[str]:
        return [_("All sections") if len(own) == len(sections) else " ".join(map(str, own))] * (len(sections) > 1)

    head = (_("Role"), _("Name"), _("Arbiter grade"), *[_("Sections")] * (len(sections) > 1))
    rows = [
        (each.role.label, each.arbiter.name, each.arbiter.get_grade_display(), *where(each.sections))
        for each in officials_of(competition)
    ]
    if rows:
        yield PrintedTable(_("Officials"), [head, *rows], range(1, len(head)))


def section_list(results: Results) -> Iterator[PrintedTable]:
    competition, sections = results.competition, results.sections
    hall, sizes = hall_tables.planned(competition.pk), Counter(competition.entries.values_list("section", flat=True))
    head = (_("Section"), _("Conditions of entry"), _("System"), _("Rounds"), _("Players"), _("Table no."))
    rows = [
        (
            each.name,
            each.limits,
            each.event.get_system_display(),
            results.shown(each).planned_rounds or each.event.rounds or "",
            sizes[each.pk],
            spans(sorted(n - 1 for n in hall[each.pk])),
        )
        for each in sections
    ]
    if len(sections) > 1:
        yield PrintedTable(_("Sections"), [head, *rows], (0, 1))


def entrants(section: Section) -> PrintedTable:
    """Every family gets the programme, so it has aliases and hidden children as the public pages do."""
    numbers, rows = numbers_of_entries(section), []
    for entry in sorted(
        competition_queries.all_entries().filter(section=section), key=lambda each: numbers.get(each.pk, 10**6)
    ):
        person = entry.person
        own = (person.name, person.get_sex_display(), entry.team or str(entry.club or person.unit))
        if section.event.pseudonymous or (person.is_hidden and not section.event.feeds_lists):
            own = (entry.alias or _("Hidden player"), "", "")
        rows.append((numbers.get(entry.pk, ""), *own))
    body = [row[not numbers :] for row in rows]
    head = (_("No."), _("Name"), _("Sex"), _("Unit"))[not numbers :]
    return PrintedTable(_title(section, _("Entry list")), [head, *body], (len(head) - 3, len(head) - 1))


def as_text(cell: object) -> str:
    return plain(cell) if isinstance(cell, Decimal) else str(cell)
