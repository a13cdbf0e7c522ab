from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.findings import note
from federation.web.views import UserRequest, allowed, bind, form_page
from ratings.national.engine.records import System
from tournaments.crosstable.changes import Edit
from tournaments.crosstable.draft import MAX_PLAYERS, Row, Scoring
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.views.base import event_for
from tournaments.reports.assessment.discipline import bans_as_conditions
from tournaments.reports.entry_list import read_entry_list
from tournaments.reports.forms import EntryCheckForm, EntryListForm
from tournaments.reports.matching import Match, match_rows, matcher_for
from tournaments.reports.services import drafts
from tournaments.reports.tracks.handlers import handler_for


@allowed()
def entry_check(request: UserRequest, pk: int | None = None) -> HttpResponse:
    event, standing = event_for(request, pk) if pk else (None, None)
    context = {"event": event, "can_add": standing and standing.edits}

    def submit(form: EntryListForm) -> str | HttpResponse:
        rows = read_entry_list(form.cleaned_data["entries"])
        if len(rows) > MAX_PLAYERS:
            form.add_error("entries", _("A report has at most %(most)s players.") % {"most": MAX_PLAYERS})
            rows = []
        elif event and "add" in request.POST:
            edit = Edit(scoring=Scoring.ONE, changes=list(drafts.as_additions(rows)))
            added = len(rows) - len(drafts.edit_draft(request.user, event, edit)[1])
            messages.success(
                request, _("Players added to the report: %(added)s of %(all)s.") % {"added": added, "all": len(rows)}
            )
            return event.desk_url
        found = _judge(rows, event, form.cleaned_data) if rows else {}
        template = "tournaments/reports/entry_result.html" if request.htmx else "tournaments/reports/entry_check.html"  # type: ignore[attr-defined]
        return render(request, template, {**context, **found, "form": form})

    form = bind(EntryListForm if event else EntryCheckForm, request)
    return form_page(request, form, submit, "tournaments/reports/entry_check.html", **context)


def _match(rows: list[Row]) -> dict[int, Match]:
    """A check stores nothing, so here a name alone is enough where only one player has it."""
    matcher = matcher_for(rows)
    bare = {row.no: matcher.namesakes(row.name) for row in rows if not (row.id or row.unit)}
    units = {no: found[0].unit.name for no, found in bare.items() if len(found) == 1}
    matches = match_rows([replace(row, unit=units.get(row.no, row.unit)) for row in rows], matcher=matcher)
    for no in units:
        matches[no].findings.append(note("matched_by_name", matches[no].row.place()))
    return matches


def _judge(rows: list[Row], event: Event | None, data: dict[str, str]) -> dict[str, object]:
    if event is None:
        today = timezone.localdate()
        event = Event(first_day=today, last_day=today, system=data["system"], title_level=data["title_level"])
    else:
        event = latest_report(event).stated_event
    handler, matches = handler_for(event), _match(rows)
    field = list({match.key: match for match in matches.values()}.values())  # someone listed twice counts once
    known = handler.entry_ratings(event, [match.key for match in field if match.player])
    conditions = handler.conditions_of_field(event, field, System(event.system))
    # Someone who has namesakes in the register may well be rated, so advice would be a guess.
    unsettled = [match.row.name for match in field if any(f.code == "ambiguous_player" for f in match.findings)]
    if unsettled:
        conditions = [replace(each, remedy=None) for each in conditions]
    return {
        "conditions": [*bans_as_conditions(event, field), *conditions],
        "unsettled": unsettled,
        "entrants": [(match, known.get(match.key)) for match in matches.values()],
    }
