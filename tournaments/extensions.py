from collections.abc import Callable
from typing import TYPE_CHECKING

from federation.extensions import Hooks, Panel

if TYPE_CHECKING:
    from federation.models import User
    from federation.periods import Period
    from tournaments.assessment import Assessment
    from tournaments.demo.circuit import Circuit
    from tournaments.models import Event, Report

# Called inside the approval's transaction, once the report's entrants are stored.
approval_listeners: Hooks[Callable[["User", "Report"], None]] = Hooks()
# Called inside the transaction that voids an approved event.
void_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()

event_desk_panels: Hooks[Callable[["User", "Event"], Panel | None]] = Hooks()
public_event_panels: Hooks[Callable[["Event"], Panel | None]] = Hooks()
# Shown beside the checklist, and redrawn at each save of a draft.
draft_panels: Hooks[Callable[["Event", "Assessment"], Panel | None]] = Hooks()

# Adds to the demo's events in a period, before its list is closed.
demo_seasons: Hooks[Callable[["Circuit", "Period"], None]] = Hooks()
