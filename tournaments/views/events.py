from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.access import Can
from federation.periods import Period
from federation.views.base import UserRequest, allowed, bind, form_page, page_of, saved
from ratings.engine.records import System
from ratings.pools.starts import ratings_for_entry
from tournaments import access, queries
from tournaments.assessment import conditions_of_event, conditions_of_field, standings_in_force
from tournaments.entry_list import read_entry_list
from tournaments.forms.events import EntryCheckForm, EntryListForm, EventForm, OpenEventForm, SanctionForm
from tournaments.matching import match_rows
from tournaments.models import Event
from tournaments.report.changes import Edit
from tournaments.report.draft import MAX_PLAYERS, Row, Scoring
from tournaments.services import drafts, events
from tournaments.views.base import event_for
from tournaments.views.panels import summaries


@allowed()
def event_list(request: UserRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = access.visible_events(request.user).filter(Q(name__icontains=query) | Q(code__icontains=query))
    page = page_of(request, queries.with_report_state(found))
    return render(request, "tournaments/events.html", {"page": page, "items": summaries(page.items), "query": query})


@allowed(Can.APPLY_FOR_EVENT)
def apply(request: UserRequest) -> HttpResponse:
    def submit(form: EventForm) -> str:
        return saved(request, events.apply_for_event(request.user, form.instance, form.arbiters).desk_url)

    form = bind(EventForm, request, user=request.user)
    intro = _("This applies for the event's sanction. You can start on its report straight away.")
    return form_page(request, form, submit, "tournaments/event_form.html", title=_("New event"), intro=intro)


@allowed()
def change(request: UserRequest, pk: int) -> HttpResponse:
    event, standing = event_for(request, pk)
    if not standing.organises:
        raise PermissionDenied

    def submit(form: EventForm | OpenEventForm) -> str:
        events.change_event(request.user, form.instance, form.arbiters, form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    if event.is_open:
        return form_page(request, bind(OpenEventForm, request, instance=event), submit, title=event.name)
    intro = (
        ""
        if standing.reviewer
        else _("If you change more than its place or officials, staff decide its sanction again.")
    )
    form = bind(EventForm, request, user=request.user, instance=event)
    return form_page(request, form, submit, "tournaments/event_form.html", title=event.name, intro=intro)


@allowed(Can.REVIEW_REPORTS)
def sanction(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)

    def submit(form: SanctionForm) -> str:
        data, grant = form.cleaned_data, "grant" in request.POST
        events.decide_sanction(request.user, event, grant, data["reason"], data.get("asian_approved", False))
        return saved(request, event.desk_url)

    conditions = [c for c in conditions_of_event(event) if c.finding.code not in ("not_sanctioned", "not_announced")]
    form = bind(SanctionForm, request, event=event)
    return form_page(request, form, submit, "tournaments/sanction.html", event=event, conditions=conditions)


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
        template = "tournaments/entry_result.html" if request.htmx else "tournaments/entry_check.html"  # type: ignore[attr-defined]
        return render(request, template, {**context, **found, "form": form})

    form = bind(EntryListForm if event else EntryCheckForm, request)
    return form_page(request, form, submit, "tournaments/entry_check.html", **context)


def _judge(rows: list[Row], event: Event | None, data: dict[str, str]) -> dict[str, object]:
    day = event.first_day if event else timezone.localdate()
    period = event.period if event else Period.holding(day)
    system, level = (event.system, event.title_level) if event else (data["system"], data["title_level"])
    matches = match_rows(rows)
    standings = standings_in_force(day, matches)
    field = list({match.key: match for match in matches.values()}.values())  # someone listed twice counts once
    if event and event.pool:
        known = ratings_for_entry(event.pool, [m.key for m in field if m.player], event.rulebook, day)
        return {"conditions": [], "entrants": [(match, known.get(match.key)) for match in matches.values()]}
    return {
        "conditions": conditions_of_field(
            field, standings, day, period, System(system), level, event.host if event else None
        ),
        "entrants": [(match, standings[no].rating) for no, match in matches.items()],
    }
