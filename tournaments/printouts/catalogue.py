"""What can be printed, and from which of a competition's sections and rounds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.jobs.printing import Document
from tournaments.competitions.models import Section
from tournaments.printouts import documents, tables
from tournaments.printouts.tables import PrintedTable
from tournaments.prizes.queries import Results
from tournaments.rounds.queries import Audience, Shown
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services.sections import is_over, play_of


@dataclass(frozen=True)
class Order:
    results: Results
    section: Section | None  # None for all of them
    round: int  # 0 for each section's current one
    base_url: str

    @property
    def sections(self) -> list[Section]:
        return [self.section] if self.section else self.results.sections

    def played(self, audience: Audience = Audience.HALL) -> list[tuple[Section, Shown]]:
        read = ((each, self.results.shown(each, audience)) for each in self.sections)
        return [(section, shown) for section, shown in read if shown.rounds]

    def rounds(self, audience: Audience = Audience.HALL) -> list[tuple[Section, Shown, int]]:
        asked = ((section, shown, self.round or shown.current_round) for section, shown in self.played(audience))
        return [(section, shown, round) for section, shown, round in asked if round in shown.rounds]


def _programme(order: Order) -> Iterator[PrintedTable]:
    yield from tables.officials(order.results.competition, order.results.sections)
    yield from tables.section_list(order.results)
    yield from map(tables.entrants, order.sections)


def _book(order: Order) -> Iterator[PrintedTable]:
    if played := order.played():
        yield from tables.officials(order.results.competition, order.results.sections)
        yield from tables.prize_list(order.results, order.section)
        yield from tables.totals(order.results) if len(order.sections) == len(order.results.sections) else ()
    for pair in played:
        yield from (*tables.standings(*pair), tables.results_table(*pair))


def _certificates(order: Order) -> Document:
    """A certificate has the real name, since it goes to the player. A section yet to begin would change the totals."""
    played = dict(order.played())
    to_come = [each for each in order.sections if each not in played and each.entries.count() > 1] * bool(played)
    unfinished = [each for each, shown in played.items() if not shown.is_official and not _has_ended(each)] + to_come
    if unfinished:
        raise RefusalError(
            _("Certificates wait for the last result. Still being played: %s.") % _(", ").join(map(str, unfinished))
        )
    return documents.certificates_document(order.results, order.results.prizes(order.section))


def _has_ended(section: Section) -> bool:
    sheet = Scoresheet(play_of(section))
    return is_over(sheet) or (sheet.play.is_from_files and not sheet.planned_rounds and not sheet.pending())


def _poster(order: Order) -> bytes:
    if not order.base_url:
        raise RefusalError(render_to_string("parts/no_qr_code.html").strip())
    return documents.poster_pdf(
        order.results.competition, order.base_url + order.results.competition.get_absolute_url()
    )


TABLES: dict[str, Callable[[Order], Iterable[PrintedTable]]] = {
    "programme": _programme,
    "entries": lambda order: map(tables.entry_list, order.sections),
    "pairings": lambda order: (tables.pairings_by_board(*each) for each in order.rounds()),
    "names": lambda order: (tables.pairings_by_name(*each) for each in order.rounds()),
    "standings": lambda order: (table for pair in order.played() for table in tables.standings(*pair)),
    "totals": lambda order: tables.totals(order.results),
    "prizes": lambda order: tables.prize_list(order.results, order.section),
    "book": _book,
}
ONLY_PDF: dict[str, Callable[[Order], bytes | Document]] = {
    "passes": lambda order: documents.passes_document(order.results.competition, order.sections, order.base_url),
    "table-cards": lambda order: documents.table_cards_document(order.results.competition, order.sections),
    "poster": _poster,
    "slips": lambda order: documents.slips_document(order.results.competition, order.rounds(Audience.ARBITERS)),
    "awards": _certificates,
}


def _cover(order: Order, kind: str) -> dict[str, object] | None:
    if kind == "programme":
        entered = order.results.competition.entries.filter(section__in=order.sections).count()
        return documents.cover(order.results, _("Programme"), entered)
    if kind == "book":
        played = [shown for _section, shown in order.played()]
        status = "" if all(each.is_official for each in played) else _("Unofficial")
        return documents.cover(order.results, _("Results book"), sum(len(each.draft.rows) for each in played), status)
    return None


def make(order: Order, kind: str, extension: str) -> bytes | Document:
    nothing = RefusalError(_("There is nothing to print yet."))
    if not order.sections:
        raise nothing
    if kind in ONLY_PDF:
        made = ONLY_PDF[kind](order)
        if isinstance(made, Document) and not made.parts:
            raise nothing
        return made
    if not (found := list(TABLES[kind](order))):
        raise nothing
    if extension == "xlsx":
        return documents.tables_xlsx(found)
    return documents.tables_document(order.results.competition, found, _cover(order, kind))
