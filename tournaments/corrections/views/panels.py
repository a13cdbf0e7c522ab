from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from federation.core.models import User
from federation.core.periods import Period
from federation.register.models import Player
from federation.site.permissions import Can, can
from federation.site.switches import is_on
from federation.web.panels import Panel, player_panels, status_panels
from ratings.national.closing.services import publishing
from ratings.national.queries import current_revisions
from ratings.national.signals import period_panels
from tournaments.corrections import history, queries
from tournaments.corrections.causes import Cause, causes_of
from tournaments.corrections.models import Comparison, Correction, Move, Verification
from tournaments.corrections.services import verification
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.events.signals import event_desk_panels, public_event_panels

SHOWN = 10


def with_first_moves(comparisons: QuerySet[Comparison]) -> list[tuple[Comparison, list[Cause], list[Move]]]:
    found = list(comparisons.select_related("before", "after").defer("before__inputs", "after__inputs"))
    moves = list(Move.objects.filter(comparison__in=found, position__lt=SHOWN).order_by("position"))
    return [(each, causes_of(each), [move for move in moves if move.comparison_id == each.pk]) for each in found]


@status_panels.register(system="national")
def verification_panel() -> Panel | None:
    if not current_revisions().exists():
        return None
    last = Verification.objects.first()
    faults = [(revision, gettext(fault)) for revision, fault in last.faults] if last else []
    return Panel(
        "tournaments/corrections/verification.html", {"last": last, "faults": faults, "job": verification.latest_job()}
    )


@player_panels.register(order=90)
def player_panel(request: HttpRequest, player: Player) -> Panel:
    context: dict[str, Any] = {"player": player}
    context["aliases"] = list(player.aliases.values_list("public_id", flat=True))
    context["revised"] = history.revisions_of(player) if is_on("national") else []
    return Panel("tournaments/corrections/player_panel.html", context)


@public_event_panels.register(order=90)
def public_event_panel(event: Event) -> Panel | None:
    return Panel("tournaments/corrections/event_link.html", {"event": event}) if approved_report(event) else None


@event_desk_panels.register(order=90)
def event_desk_panel(user: User, event: Event) -> Panel | None:
    corrections = event.corrections.exclude(state=Correction.State.DROPPED).select_related("proposed_by")
    context = {
        "complaints": list(queries.visible_complaints(user).filter(event=event)[:SHOWN]),
        "corrections": list(corrections[:SHOWN]) if can(user, Can.SEE_STAFF_PAGES) else [],
        "reinstates": can(user, Can.REVIEW_REPORTS) and event.sanction == Event.Sanction.VOIDED,
        "voids": can(user, Can.REVIEW_REPORTS) and bool(approved_report(event)),
    }
    return (
        Panel("tournaments/corrections/event_panel.html", {**context, "event": event})
        if any(context.values())
        else None
    )


@period_panels.register(order=90)
def period_panel(period: Period) -> Panel | None:
    """It returns what signing the waiting revisions off would move."""
    found = with_first_moves(Comparison.objects.filter(after__in=publishing.awaiting_sign_off(period)))
    return Panel("tournaments/corrections/period_panel.html", {"comparisons": found}) if found else None
