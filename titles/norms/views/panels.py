from typing import Any

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.panels import Panel
from titles.applications.services import placings
from titles.norms.display import announced_table, event_table
from titles.norms.models import Attempt
from titles.norms.prospects import prospects
from titles.norms.queries import announcement_of, calculation_of, norm_titles
from titles.norms.services import announcements
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.events.signals import event_desk_panels, public_event_panels
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.signals import draft_panels


def _title_event(event: Event) -> dict[str, Any]:
    announcement, calculation = announcement_of(event), calculation_of(event)
    context: dict[str, Any] = {"announcement": announcement, "calculation": calculation}
    if calculation:
        attempts: list[Attempt] = list(calculation.attempts.select_related("player", "title"))
        attempts.sort(key=lambda each: (not each.measure.is_norm, each.measure.short_by, -each.measure.showing.score))
        context["scores"] = event_table(event, calculation.standards.values(), len({a.player_id for a in attempts}))
        context["notable"] = [a for a in attempts if a.measure.is_norm or a.measure.is_near_miss]
        context["others"] = [a for a in attempts if not (a.measure.is_norm or a.measure.is_near_miss)]
    elif announcement:
        context["scores"] = announced_table(announcement)
    return context


@public_event_panels.register(system="national")
def public_event_panel(event: Event) -> Panel | None:
    return Panel("titles/norms/event_panel.html", _title_event(event)) if event.title_level else None


@event_desk_panels.register(system="national")
def event_desk_panel(user: User, event: Event) -> Panel | None:
    context: dict[str, Any] = {}
    if event.title_level:
        context.update(_title_event(event))
        if not context["calculation"] and announcements.may_announce(user, event):
            obstacle = announcements.obstacle(event)
            context.update(may_announce=not obstacle, obstacle="" if event.announced_on else obstacle)
    if event.championship and can(user, Can.DECIDE_TITLES) and (report := approved_report(event)):
        context["by_placing"] = {
            "routes": placings.routes_for(event),
            "has_ranks": placings.placed_entrants(event).filter(report=report).exists(),
            "proposals": event.proposals.select_related("player", "title", "unit").order_by("pk"),
        }
    return Panel("titles/norms/event_panel.html", context) if context else None


@draft_panels.register(system="national")
def draft_panel(event: Event, assessment: Assessment) -> Panel | None:
    if not event.title_level:
        return None
    standards, found = prospects(assessment)
    titles = norm_titles()
    context = {
        "standards": [(titles[standard.title], standard) for standard in standards],
        "is_announced": announcement_of(event) is not None,
        "prospects": [(each, titles[each.at_the_end.showing.title]) for each in found],
    }
    return Panel("titles/norms/draft_panel.html", context) if standards else None
