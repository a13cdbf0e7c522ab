"""This module covers the PDFs and workbooks of a competition."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from federation.core.pdf import render_pdf
from federation.core.querysets import batches
from federation.core.tables.writer import write_xlsx
from federation.jobs.printing import ROWS_IN_A_PART, Document
from federation.site.models import Federation
from federation.site.public_url import qr_codes
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event
from tournaments.rounds import printed_tables
from tournaments.rounds.printed_tables import PrintedTable, Prize, Sections
from tournaments.rounds.queries import Shown

DIGITS = "〇一二三四五六七八九"
ROUNDS_ON_AN_UPRIGHT_PAGE = 11


def _days(event: Event) -> str:
    return " – ".join(dict.fromkeys([str(event.first_day), str(event.last_day)]))


def _common(competition: Competition) -> dict[str, Any]:
    return {"title": competition.name, "footer": f"{Federation.objects.get()} · {timezone.localtime():%Y-%m-%d %H:%M}"}


def _for_print(table: PrintedTable) -> dict[str, Any]:
    rows = [[printed_tables.as_text(cell) for cell in row] for row in table.rows]
    flipped = len(rows[0]) > ROUNDS_ON_AN_UPRIGHT_PAGE + 4
    return {"title": table.title, "rows": rows, "wide": list(table.wide), "note": table.note, "flipped": flipped}


def tables_document(
    competition: Competition, tables: Iterable[PrintedTable], cover: dict[str, Any] | None = None
) -> Document:
    """A long table is cut into several, each under its headings."""
    parts: list[list[dict[str, Any]]] = [[]]
    for table in map(_for_print, tables):
        head, *body = table["rows"]
        for rows in list(batches(body, ROWS_IN_A_PART)) or [[]]:
            if sum(len(each["rows"]) for each in parts[-1]) + len(rows) > 3 * ROWS_IN_A_PART:
                parts.append([])
            parts[-1].append(table | {"rows": [head, *rows]})
    data = _common(competition) | {"cover": cover, "signatures": [_("Chief arbiter"), _("Pairing officer")]}
    return Document("tournaments/rounds/tables.typ", [data | {"tables": part} for part in parts])


def tables_xlsx(tables: Iterable[PrintedTable]) -> bytes:
    """It is numbered, since a sheet's name is cut short and must still differ from the others."""
    return write_xlsx(
        {f"{number} {table.title}"[:30].rstrip("'"): table.rows for number, table in enumerate(tables, 1)}
    )


def book_cover(competition: Competition, sections: Sections) -> dict[str, Any]:
    event = sections[0][0].event
    arbiters = dict.fromkeys(arbiter.name for section, _shown in sections for arbiter in section.event.arbiters)
    facts = [
        (_("Dates"), _days(event)),
        (_("Place"), event.place),
        (_("Host unit"), str(event.host or "")),
        (_("Arbiters"), _(", ").join(arbiters)),
        (_("Players"), sum(len(shown.draft.rows) for _section, shown in sections)),
    ]
    status = "" if all(shown.is_official for _section, shown in sections) else _("Unofficial")
    texts = [(_("Regulations"), competition.regulations), (_("Schedule"), competition.schedule)]
    return {
        "heading": _("Results book"),
        "status": status,
        "facts": [[label, str(value)] for label, value in facts if value],
        "texts": [[label, text.replace("\r", "")] for label, text in texts if text],
    }


def slips_document(competition: Competition, rounds: Iterable[tuple[Section, Shown, int]]) -> Document:
    slips = [
        {
            "where": " · ".join(
                [
                    section.name,
                    _("Round %(round)s") % {"round": round},
                    *[_("Table %(table)s") % {"table": board.label}] * bool(board.label),
                ]
            ),
            "sides": [
                [_("Red side"), board.red.no, board.red.name],
                [_("Black side"), board.black.no, board.black.name],
            ],
        }
        for section, shown, round in rounds
        for board in shown.rounds[round]
        if board.black
    ]
    words = {"heading": _("Result slip"), "head": ["", _("No."), _("Name"), _("Score"), _("Fouls"), _("Signature")]}
    data = _common(competition) | words | {"arbiter": _("Arbiter")}
    parts = list(batches(slips, ROWS_IN_A_PART)) or [[]]
    return Document("tournaments/rounds/slips.typ", [data | {"slips": part} for part in parts])


def _ordinal(rank: int) -> str:
    """A Chinese certificate writes its rank in characters."""
    if not str(get_language()).startswith("zh") or rank > 99:
        return str(rank)
    tens, units = divmod(rank, 10)
    return f"{DIGITS[tens] * (tens > 1)}{'十' * bool(tens)}{DIGITS[units] * bool(units)}"


def awards_pdf(competition: Competition, event: Event, prizes: Sequence[Prize]) -> bytes:
    says, alone = _("has won, in %(event)s, in the section %(section)s,"), _("has won, in %(event)s,")
    day = _("%(year)s-%(month)s-%(day)s") % {name: getattr(event.last_day, name) for name in ("year", "month", "day")}
    pages = [
        {
            "name": prize.name,
            "of": prize.of,
            "says": (says if prize.section else alone) % {"event": competition.name, "section": prize.section},
            "rank": _("Place no. %s") % _ordinal(prize.rank),
        }
        for prize in prizes
    ]
    words = {"heading": _("Certificate of Award"), "closing": _("This certificate is given in recognition of it.")}
    data = {
        "pages": pages,
        "issuer": str(event.host or _("The organising committee of %s") % competition.name),
        "day": day,
    }
    return render_pdf("tournaments/rounds/awards.typ", _common(competition) | words | data)


def poster_pdf(competition: Competition, url: str) -> bytes:
    data = {"qr": qr_codes.svg(url), "url": url, "subtitle": _("Scan for the pairings, the results and the standings")}
    return render_pdf("tournaments/rounds/poster.typ", _common(competition) | data)
