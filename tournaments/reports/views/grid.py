"""The results grid is one page, which reads and posts JSON."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, JsonResponse, RawPostDataException
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from federation.core.names import name_key
from federation.core.numbers import plain
from federation.core.wording import in_words
from federation.register.models import Player, Unit
from federation.register.queries.players import find_players
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from ratings.national.engine.records import System
from tournaments.crosstable.cells import shown
from tournaments.crosstable.changes import Edit
from tournaments.crosstable.draft import MAX_PLAYERS, Row, Scoring
from tournaments.crosstable.editing import ROW_FIELDS, field_text
from tournaments.crosstable.games import points
from tournaments.events.models import Event, Report
from tournaments.events.permissions import is_own_report
from tournaments.events.queries import latest_report
from tournaments.events.views.base import event_for
from tournaments.reports.assessment.checks import assess
from tournaments.reports.entry_list import read_entry_list
from tournaments.reports.forms import Stages, TeamRanksForm
from tournaments.reports.lookalikes import lookalikes
from tournaments.reports.queries import reports
from tournaments.reports.services import drafts
from tournaments.reports.signals import draft_panels
from tournaments.reports.tracks.handlers import handler_for
from tournaments.reports.views.caching import LARGE, cached_checks

CANDIDATES = 12


def _row(row: Row, scoring: Scoring) -> dict[str, Any]:
    return {
        "no": row.no,
        **{field: field_text(row, field) for field in ROW_FIELDS},
        **{str(round): shown(cell, scoring) for round, cell in enumerate(row.cells, 1)},
        "points": plain(points(row, scoring)),
    }


def _state(report: Report) -> dict[str, Any]:
    return cached_checks(report, _checked_state)


def _checked_state(report: Report) -> dict[str, Any]:
    assessment = assess(report)
    draft = assessment.draft
    rows = [
        {
            **_row(row, draft.scoring),
            "place": assessment.ranks.get(row.no),
            "rating": assessment.ratings.get(row.no),
            "unsettled": bool(errors_in(assessment.matches[row.no].findings)),
        }
        for row in draft.rows
    ]
    findings = assessment.report_findings
    checks = {
        "conditions": assessment.conditions,
        "findings": findings,
        "draft_panels": draft_panels.collect(assessment.event, assessment),
        "in_grid": True,
        "shows_all_findings": False,
        "event": report.event,
    }
    return {
        "edits": report.edits,
        "isDraft": report.state == Report.State.DRAFT,
        "scoring": draft.scoring,
        "rounds": str(draft.rounds or ""),
        "remarks": draft.remarks,
        "rows": rows,
        "wrong": [[found.place.row, found.place.round, found.code] for found in errors_in(findings)],
        "checks": render_to_string("tournaments/reports/checks.html", checks),
    }


def _answer_to_save(saved: drafts.Saved, since: str | None) -> dict[str, Any]:
    """A large draft takes seconds to check. A page that was up to date gets the changed rows, and the checks later."""
    before, after, report = saved.before, saved.after, saved.report
    is_up_to_date = since == str(report.edits - (after != before))
    if len(after.rows) <= LARGE or not is_up_to_date or replace(before, rows=()) != replace(after, rows=()):
        return {"state": _state(report)}
    if [row.no for row in before.rows] != [row.no for row in after.rows]:
        return {"state": _state(report)}
    changed = [_row(new, after.scoring) for old, new in zip(before.rows, after.rows, strict=True) if old is not new]
    return {"changed": changed, "edits": report.edits}


@ensure_csrf_cookie
@allowed()
def grid(request: UserRequest, pk: int) -> HttpResponse:
    event, standing = event_for(request, pk, editing=True)
    report = latest_report(event)
    stated = report.stated_event
    if report.state != Report.State.DRAFT or event.sanction in Event.ENDED:
        return redirect(event.desk_url)
    context = {
        "event": stated,
        "report": report,
        "state": _state(report),
        "scorings": list(Scoring),
        "units": Unit.objects.all(),
        "previous": report.based_on,
        "result_page": drafts.result_page(event),
        "comments": reports.comments_on(event),
        "may_still_approve": standing.reviewer and not is_own_report(request.user, report),
        "has_matches": stated.double or System.KNOCKOUT in (stated.system, *(s.system for s in report.draft.stages)),
    }
    return render(request, "tournaments/reports/grid.html", context)


@allowed()
def draft_state(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk, editing=True)
    if request.method != "POST":
        report = latest_report(event)
        unchanged = report.state == Report.State.DRAFT and request.GET.get("since") == str(report.edits)
        return HttpResponse(status=204) if unchanged else JsonResponse({"state": _state(report), "rejections": []})
    try:
        made = drafts.save_edit(request.user, event, Edit.model_validate_json(request.body))
    except (ValidationError, RawPostDataException):
        return JsonResponse({"refusal": _("The server could not read this change.")}, status=400)
    except RefusalError as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=409)
    handed_back = [{"index": r.index, "message": in_words(r.finding), "theirs": r.theirs} for r in made.rejections]
    return JsonResponse({**_answer_to_save(made, request.GET.get("since")), "rejections": handed_back})


@allowed()
def candidates(request: UserRequest, pk: int) -> JsonResponse:
    """It says who a typed name may be. With `alike`, also those who only resemble it."""
    event, _standing = event_for(request, pk, editing=True)
    text = request.GET.get("q", "")[:100]
    players = find_players(text, CANDIDATES)
    if "alike" in request.GET:
        holder = [player.kept for player in Player.objects.filter(public_id=request.GET.get("id", ""))]
        players = list(dict.fromkeys([*holder, *players, *lookalikes(text, request.GET.get("unit", ""))]))
    keys = [player.pk for player in players]
    ratings, latest = handler_for(event).entry_ratings(event, keys), reports.last_events(keys)
    found = [
        {
            "id": player.public_id,
            "name": player.name,
            "unit": player.unit.name,
            "exact": name_key(text) == player.name_key,
            "details": " · ".join(
                [
                    player.get_sex_display(),
                    str(ratings.get(player.pk, _("unrated"))),
                    "{} {}".format(*latest[player.pk]) if player.pk in latest else _("no event on record"),
                ]
            ),
        }
        for player in players
    ]
    return JsonResponse({"players": found})


@require_POST
@allowed()
def read_entries(request: UserRequest, pk: int) -> JsonResponse:
    """It returns a list pasted into the picker, as changes for the grid to send."""
    event_for(request, pk, editing=True)
    rows = read_entry_list(request.POST.get("text", "").replace("\x00", ""))
    if len(rows) > MAX_PLAYERS:
        return JsonResponse(
            {"refusal": _("A report has at most %(most)s players.") % {"most": MAX_PLAYERS}}, status=400
        )
    return JsonResponse({"changes": [change.model_dump() for change in drafts.as_additions(rows)]})


@allowed()
def structure(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk, editing=True)
    draft = latest_report(event).draft
    stages: Any = Stages(request.POST or None, initial=[vars(stage) for stage in draft.stages])
    form = bind(TeamRanksForm, request, draft=draft, initial={"was": drafts.structure_text(draft)})
    context = {"event": event, "stages": stages}

    def submit(form: TeamRanksForm) -> str | HttpResponse:
        if not stages.is_valid():
            return render(request, "tournaments/reports/structure.html", {**context, "form": form})
        drafts.set_structure(request.user, event, stages.stages, form.teams, form.cleaned_data["was"])
        return saved(request, event.desk_url)

    return form_page(request, form, submit, "tournaments/reports/structure.html", **context)
