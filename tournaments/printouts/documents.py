"""A competition's PDFs and workbooks."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.core.pdf import render_pdf
from federation.core.photos import as_jpeg
from federation.core.querysets import batches
from federation.core.tables.writer import write_xlsx
from federation.jobs.printing import ROWS_IN_A_PART, Document
from federation.site.models import Federation
from federation.site.public_url import qr_codes
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.queries import all_entries
from tournaments.entering.queries import portraits
from tournaments.events.queries import host_name
from tournaments.hall.models import Appointment
from tournaments.hall.queries import officials_of
from tournaments.printouts.tables import PrintedTable, as_text
from tournaments.prizes.queries import Prize, Results, issuer_of
from tournaments.prizes.wording import in_words
from tournaments.rounds import hall_tables
from tournaments.rounds.queries import Shown

ROUNDS_ON_AN_UPRIGHT_PAGE = 11
PIXELS_ON_A_PASS = 240 * 320


def _common(competition: Competition) -> dict[str, Any]:
    return {"title": competition.name, "footer": f"{Federation.objects.get()} · {timezone.localtime():%Y-%m-%d %H:%M}"}


def _for_print(table: PrintedTable) -> dict[str, Any]:
    rows = [[as_text(cell) for cell in row] for row in table.rows]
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
    return Document("tournaments/printouts/tables.typ", [data | {"tables": part} for part in parts])


def tables_xlsx(tables: Iterable[PrintedTable]) -> bytes:
    """It is numbered, since a sheet's name is cut short and must still differ from the others."""
    return write_xlsx(
        {f"{number} {table.title}"[:30].rstrip("'"): table.rows for number, table in enumerate(tables, 1)}
    )


def _days(sections: Sequence[Section]) -> tuple[date, date]:
    return min(each.event.first_day for each in sections), max(each.event.last_day for each in sections)


def _written(day: date) -> str:
    return _("%(year)s-%(month)s-%(day)s") % {name: getattr(day, name) for name in ("year", "month", "day")}


def cover(results: Results, heading: str, players: int, status: str = "") -> dict[str, Any]:
    competition, event = results.competition, results.sections[0].event
    chiefs = [each.arbiter.name for each in officials_of(competition) if each.role == Appointment.Role.CHIEF]
    facts = [
        (_("Dates"), " – ".join(dict.fromkeys(map(_written, _days(results.sections))))),
        (_("Place"), event.place),
        (_("Host unit"), host_name(event)),
        (_("Chief arbiter"), _(", ").join(chiefs)),
        (_("Players"), players),
    ]
    prizes = "\n".join(in_words(rule) for rule in results.rules if rule.pk)
    texts = [(_("Regulations"), competition.regulations), (_("Prizes"), prizes), (_("Schedule"), competition.schedule)]
    return {
        "heading": heading,
        "status": status,
        "facts": [[label, str(value)] for label, value in facts if value],
        "texts": [[label, text.replace("\r", "")] for label, text in texts if text],
    }


def _in_parts(template: str, data: dict[str, Any], items: Sequence[object]) -> Document:
    return Document(
        f"tournaments/printouts/{template}.typ", [data | {"items": part} for part in batches(items, ROWS_IN_A_PART)]
    )


def _embedded(photo: bytes) -> str:
    """A document's data is JSON, so a photo travels as a data URL."""
    return f"data:image/jpeg;base64,{b64encode(as_jpeg(photo, PIXELS_ON_A_PASS)).decode()}"


def passes_document(competition: Competition, sections: Sequence[Section], base_url: str) -> Document:
    """They come club by club, as they are handed out. Without `base_url` only the door's scanner can use the codes."""
    entries = all_entries().filter(section__in=sections).select_related("section")
    photos = {each.entry_id: each.file for each in portraits().filter(entry__section__in=sections).reverse()}
    passes = [
        {
            "name": entry.person.name,
            "section": entry.section.name,
            "of": entry.team or str(entry.club or entry.person.unit),
            "number": f"#{entry.pk}",
            "portrait": _embedded(uploads.content(photos[entry.pk])) if entry.pk in photos else "",
            "qr": qr_codes.svg(base_url + reverse("entry_pass", args=[entry.pk]), border=0),
        }
        for entry in entries.order_by("club", "section", "pk")
    ]
    days = " – ".join(dict.fromkeys(map(str, _days(sections))))
    words = {
        "heading": _("Player’s pass"),
        "facts": f"{days} {sections[0].event.place}",
        "hint": _("Scan for the table and the results") * bool(base_url),
    }
    return _in_parts("passes", _common(competition) | words, passes)


def table_cards_document(competition: Competition, sections: Sequence[Section]) -> Document:
    hall = hall_tables.planned(competition.pk)
    cards = sorted([number, section.name] for section in sections for number in hall[section.pk])
    return _in_parts("table_cards", _common(competition), cards)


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
    return _in_parts("slips", data, slips)


def certificates_document(results: Results, prizes: Sequence[Prize]) -> Document:
    name = results.competition.name

    def says(prize: Prize) -> str:
        # One is named 优秀教练员, but wins 优秀组织奖.
        if prize.is_special and not prize.words.lower().endswith(("奖", "獎", "award", "prize")):
            return _("has been named, in %(event)s,") % {"event": name}
        if prize.heading:
            return _("has won, in %(event)s, in the section %(section)s,") % {"event": name, "section": prize.heading}
        return _("has won, in %(event)s,") % {"event": name}

    pages = [
        {"name": each.winner.name, "of": each.winner.of, "says": says(each), "rank": each.words} for each in prizes
    ]
    words = {"heading": _("Certificate of Award"), "closing": _("This certificate is given in recognition of it.")}
    signature = {"issuer": issuer_of(results.competition), "day": _written(_days(results.sections)[1])}
    return _in_parts("awards", _common(results.competition) | words | signature, pages)


def poster_pdf(competition: Competition, url: str) -> bytes:
    data = {"qr": qr_codes.svg(url), "url": url, "subtitle": _("Scan for the pairings, the results and the standings")}
    return render_pdf("tournaments/printouts/poster.typ", _common(competition) | data)
