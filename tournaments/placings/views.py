from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.forms import ReasonForm
from federation.core.models import User
from federation.imports.views.flow import start_page
from federation.site.permissions import Can, can
from federation.web.panels import Panel
from federation.web.tables import exported
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from ratings.rankings.queries import rankings
from ratings.rankings.views.results import points_won, tables_paying
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.events.signals import event_desk_panels, public_event_panels
from tournaments.placings.forms import LevelForm
from tournaments.placings.importers import RanksImporter
from tournaments.placings.services import archive, levels
from tournaments.placings.tables import OldEventTable


def _points(event: Event, user: User | None) -> dict[str, Any]:
    """It returns those won, or until the approval those at stake."""
    ranked = rankings.current_events().filter(code=event.code).exclude(level="").first()
    if ranked is None:
        return {"event": event}
    tables = tables_paying(ranked.level, event.host_id, event.last_day, user)
    found = {"event": event, "level": ranked.level, "tables": tables}
    if tables and ranked.players:
        return found | points_won(ranked, tables)
    ends = sorted({last for table in tables for last in table.rules.last_ranks})
    stakes = [
        (before + 1, last, [table.rules.points_for(ranked.level, last) for table in tables])
        for before, last in zip((0, *ends), ends, strict=False)
    ]
    return found | {"stakes": [row for row in stakes if any(row[2])], "is_approved": approved_report(event)}


@public_event_panels.register(order=40, system="rankings")
def public_event_panel(event: Event) -> Panel | None:
    if event.sanction != Event.Sanction.GRANTED or not (context := _points(event, None)).get("tables"):
        return None
    return Panel("tournaments/placings/event_panel.html", context)


@event_desk_panels.register(order=40, system="rankings")
def event_desk_panel(user: User, event: Event) -> Panel | None:
    ranked = rankings.current_events().filter(code=event.code).exclude(level="").first()
    if not (ranked or can(user, Can.REVIEW_REPORTS)):
        return None
    context = {"event": event, "ranked": ranked, "is_approved": ranked and approved_report(event)}
    return Panel("tournaments/placings/event_desk_panel.html", context)


@allowed(Can.REVIEW_REPORTS)
def level(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def submit(form: LevelForm) -> str:
        levels.set_level(request.user, event, form.cleaned_data["level"], form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    form = bind(LevelForm, request, initial={"level": rankings.level_of(event.code)})
    intro = _("The rankings follow at once. A published list that this changes will await a revision.")
    return form_page(request, form, submit, title=event.name, intro=intro)


@allowed(Can.REVIEW_REPORTS)
def old_results(request: UserRequest) -> HttpResponse:
    table = OldEventTable(request, archive.loaded().select_related("host").defer("ranks"))
    importer, template = RanksImporter(request.user), "tournaments/placings/archive.html"
    return exported(request, table) or start_page(request, importer, template, table=table)


@allowed(Can.REVIEW_REPORTS)
def remove_old_results(request: UserRequest, code: str) -> HttpResponse:
    event = get_object_or_404(archive.loaded(), code=code)

    def submit(form: ReasonForm) -> str:
        archive.remove(request.user, event, form.cleaned_data["reason"])
        return saved(request, reverse("old_results"))

    intro = _("Its points leave the rankings. Loading its table again brings them back.")
    return form_page(request, bind(ReasonForm, request), submit, title=event.name, intro=intro, button=_("Remove"))
