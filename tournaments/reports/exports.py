from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.models import User
from federation.core.numbers import plain
from federation.core.querysets import batches
from federation.core.tables.chinese import LANGUAGES
from federation.core.wording import in_words
from federation.jobs import printing
from federation.jobs.printing import Document
from federation.site.models import Federation
from federation.web.template_tags import day
from ratings.national.engine.records import System
from tournaments.crosstable.standings import ranks
from tournaments.events.models import SYSTEMS, Event, Report
from tournaments.formats.trf_writer import TrfHeader, write_trf
from tournaments.formats.workbook import write_chinese_workbook, write_template, write_workbook
from tournaments.reports.display.crosstable import CrosstableGame, crosstable
from tournaments.reports.queries import reports

ROUNDS_ON_A_PAGE = 15


def time_control(event: Event) -> str:
    return f"{event.minutes} min + {event.increment or 0} s" if event.minutes else ""


def as_xlsx(report: Report, language: str = "") -> bytes:
    draft = reports.settled_draft(report)
    return write_chinese_workbook(draft, language) if language in LANGUAGES else write_workbook(draft)


def as_trf(report: Report) -> bytes:
    event = report.stated_event
    chief, *others = [arbiter.name for arbiter in event.arbiters] or [""]
    header = TrfHeader(
        event.name, event.place, event.first_day, event.last_day, chief, tuple(others), time_control(event)
    )
    try:
        return write_trf(reports.settled_draft(report), header)
    except UnreadableError as fault:
        raise RefusalError(in_words(fault.finding)) from fault


def template() -> bytes:
    return write_template(
        [
            _("How to fill in the crosstable"),
            _("One row for each player. Give the ID, or the name and the unit."),
            _("A round's cell is the opponent's number, r (Red) or b (Black), and 1, = or 0: 12r1, 7b=, 3r0."),
            _("A forfeit won is 12r+ and one lost is 12b-. A bye is bye. Leave the cell empty if not paired."),
            _("Several games in a round: 2r1; 2b=. A playoff game ends in p: 2r1p."),
        ]
    )


def _printed(game: CrosstableGame) -> str:
    return f"{game.against}\u00a0{game.result}"


def as_pdf(report: Report) -> bytes:
    return printing.as_pdf(as_document(report))


def as_document(report: Report) -> Document:
    event, draft = report.stated_event, reports.settled_draft(report)
    table = crosstable(draft, ranks(draft, System(event.system)))

    def signature(role: str, who: User | None = None, when: object = None) -> list[str]:
        return [role, f"{who} · {day(when)}" if who else ""]  # type: ignore[arg-type]

    facts = [
        (pgettext("of an event", "Code"), event.code),
        (_("Dates"), f"{event.first_day} – {event.last_day}"),
        (_("Place"), event.place),
        (_("Host unit"), str(event.host or "")),
        (_("System"), _("Double round robin") if event.double else event.get_system_display()),
        (_("Time control"), event.time_control),
        (_("Rules of play"), event.get_rules_display()),
        (_("Scoring"), draft.scoring),
        (_("Arbiters"), _(", ").join(f"{a.name} ({a.get_grade_display()})" for a in event.arbiters)),
        (
            _("Stages"),
            _(", ").join(f"{s.name} ({SYSTEMS[s.system]}, {_('round %s') % s.first_round})" for s in draft.stages),
        ),
    ]
    notes = [
        f"{row.no} {row.name}: {f'{row.adjustment:+f}' if row.adjustment else ''} {row.note}" for row in table["noted"]
    ]
    teams = [
        [
            team.rank or "",
            team.name,
            " ".join(row.name for row in team.members),
            team.match_points,
            plain(team.game_points),
        ]
        for team in table["teams"]
    ]
    data: dict[str, Any] = {
        "title": event.name,
        "subtitle": " · ".join([_("Event report"), _("Version %s") % report.number, report.get_state_display()]),
        "footer": f"{Federation.objects.get()} · {event.code} · {timezone.localdate()}",
        "facts": [fact for fact in facts if fact[1]],
        "head": [_("No."), _("ID"), _("Name"), _("Unit")],
        "tail": [_("Points"), _("Rank")],
        "rounds": draft.rounds,
        "rows": [
            {
                "head": [line.row.no, line.row.id, line.row.name, line.row.unit],
                "cells": ["\n".join(map(_printed, games)) for games, _wrong in line.cells],
                "tail": [line.points, line.rank or ""],
            }
            for line in table["lines"]
        ],
        "legend": _(
            "Each cell: the opponent's number (in brackets if the colour is not known), the colour, the points. "
            "+ and − are forfeits; * is a playoff."
        ),
        "teams": [[_("Rank"), _("Team"), _("Players"), _("Match points"), _("Game points")], *teams] if teams else [],
        "remarks": [_("Remarks"), "\n".join(filter(None, [draft.remarks, *notes])) or "—"],
        "signatures": [
            signature(
                _("Club organiser") if event.is_self_run else _("Chief arbiter"),
                report.signed_by,
                report.signed_at,
            ),
            signature(_("Pairing officer")),
            signature(_("Host unit (seal)"), report.sent_by, report.sent_at),
        ],
    }
    size = printing.ROWS_IN_A_PART * ROUNDS_ON_A_PAGE // max(draft.rounds, ROUNDS_ON_A_PAGE)
    parts = list(batches(data["rows"], size)) or [[]]
    return Document(
        "tournaments/reports/report.typ",
        [data | {"rows": rows, "is_last": number == len(parts)} for number, rows in enumerate(parts, 1)],
    )
