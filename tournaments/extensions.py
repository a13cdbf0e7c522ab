"""Where the nested apps and the higher ones plug into an event's life, from their `ready()`."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from federation.extensions import Hooks, Panel
from federation.findings import Finding

if TYPE_CHECKING:
    from federation.models import User
    from federation.periods import Period
    from tournaments.assessed import Assessment
    from tournaments.matching import Match
    from tournaments.models import Event, Report

# Called inside the approval's transaction, on every track, once the report's entrants are stored.
approval_listeners: Hooks[Callable[["User", "Report"], None]] = Hooks()
# Called inside the transaction that voids an approved event.
void_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()
# Called once an event has moved to another state, and once the days or the place of an unreported one have changed.
life_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()
rescheduling_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()
# Called once an event has become pseudonymous.
privacy_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()
# Further checks of a report's field, on every track.
field_checks: Hooks[Callable[["Event", Sequence["Match"]], Iterable[Finding]]] = Hooks()

# For open events: the aliases that players chose, and what follows a report's sending.
chosen_aliases: Hooks[Callable[["Event"], dict[int, str]]] = Hooks()
open_report_listeners: Hooks[Callable[["User", "Report"], None]] = Hooks()

event_desk_panels: Hooks[Callable[["User", "Event"], Panel | None]] = Hooks()
public_event_panels: Hooks[Callable[["Event"], Panel | None]] = Hooks()
# Shown beside the checklist, and redrawn at each save of a draft.
draft_panels: Hooks[Callable[["Event", "Assessment"], Panel | None]] = Hooks()

# Given the demo's `Circuit`, adds to its events in a period, before its list is closed.
demo_seasons: Hooks[Callable[[Any, "Period"], None]] = Hooks()
