from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.access import Can
from federation.models import User
from federation.views.base import UserRequest, allowed, bind, form_page, page_of, saved
from ratings.engine.records import System
from tournaments import access, queries
from tournaments.assessment import conditions_of_sanction
from tournaments.entry_list import read_entry_list
from tournaments.forms.events import EntryCheckForm, EntryListForm, EventForm, OpenEventForm, SanctionForm
from tournaments.matching import match_rows
from tournaments.models import Event
from tournaments.report.changes import Edit
from tournaments.report.draft import MAX_PLAYERS, Row, Scoring
from tournaments.services import drafts, events, life
from tournaments.tracks.discipline import bans_as_conditions
from tournaments.tracks.table import handler_for
from tournaments.views.base import event_for, with_reason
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

    stated = queries.latest_report(event).stated_event
    if queries.was_ever_approved(event):
        intro = _("The changes belong to the new version of the report, and take effect when it is approved.")
    elif standing.reviewer or event.is_self_run:
        intro = ""
    else:
        intro = _("If you change more than its place or officials, staff decide its sanction again.")
    if event.is_self_run:
        return form_page(request, bind(OpenEventForm, request, instance=stated), submit, title=event.name, intro=intro)
    form = bind(EventForm, request, user=request.user, instance=stated)
    return form_page(request, form, submit, "tournaments/event_form.html", title=event.name, intro=intro)


def _own_move(
    request: UserRequest, pk: int, service: Callable[[User, Event, str], None], title: str, hint: str = ""
) -> HttpResponse:
    event, standing = event_for(request, pk)
    if not standing.answers_for_it:
        raise PermissionDenied
    return with_reason(request, event, lambda why: service(request.user, event, why), title, hint)


@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    hint = _("The draft is kept, and you can apply again.")
    return _own_move(request, pk, events.withdraw_application, _("Withdraw the event's application"), hint)


@allowed()
def call_off(request: UserRequest, pk: int) -> HttpResponse:
    hint = _("The event's public page gives this reason. The draft is kept, and the event can be brought back.")
    return _own_move(request, pk, events.call_off, _("Call the event off"), hint)


@allowed()
def bring_back(request: UserRequest, pk: int) -> HttpResponse:
    return _own_move(request, pk, events.bring_back, _("Bring the event back"))


@allowed(Can.REVIEW_REPORTS)
def sanction(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)

    def submit(form: SanctionForm) -> str:
        data, grant = form.cleaned_data, "grant" in request.POST
        asian_approved = data.get("asian_approved", False)
        events.decide_sanction(request.user, event, grant, data["reason"], asian_approved, data.get("level"))
        return saved(request, event.desk_url)

    stated = queries.latest_report(event).stated_event
    context = {
        "event": stated,
        "conditions": conditions_of_sanction(stated),
        "no_grant": life.obstacle(event, Event.Sanction.GRANTED),
        "no_refusal": life.obstacle(event, Event.Sanction.REFUSED),
    }
    return form_page(request, bind(SanctionForm, request, event=stated), submit, "tournaments/sanction.html", **context)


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
    if event is None:
        today = timezone.localdate()
        event = Event(first_day=today, last_day=today, system=data["system"], title_level=data["title_level"])
    else:
        event = queries.latest_report(event).stated_event
    handler, matches = handler_for(event), match_rows(rows)
    field = list({match.key: match for match in matches.values()}.values())  # someone listed twice counts once
    known = handler.entry_ratings(event, [match.key for match in field if match.player])
    return {
        "conditions": [
            *bans_as_conditions(event, field),
            *handler.conditions_of_field(event, field, System(event.system)),
        ],
        "entrants": [(match, known.get(match.key)) for match in matches.values()],
    }
