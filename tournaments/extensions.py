from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from federation.extensions import Hooks, Panel
from federation.findings import Finding

if TYPE_CHECKING:
    from federation.models import User
    from federation.periods import Period
    from tournaments.assessment import Assessment
    from tournaments.demo.circuit import Circuit
    from tournaments.matching import Match
    from tournaments.models import Event, Report

# Called inside the approval's transaction, once the report's entrants are stored. For national events only.
approval_listeners: Hooks[Callable[["User", "Report"], None]] = Hooks()
# Called inside the transaction that voids an approved event.
void_listeners: Hooks[Callable[["User", "Event"], None]] = Hooks()

# For open events: further checks of a report, the aliases that players chose, and what follows a report's sending.
open_checks: Hooks[Callable[["Event", Sequence["Match"]], Iterable[Finding]]] = Hooks()
chosen_aliases: Hooks[Callable[["Event"], dict[int, str]]] = Hooks()
open_report_listeners: Hooks[Callable[["User", "Report"], None]] = Hooks()

event_desk_panels: Hooks[Callable[["User", "Event"], Panel | None]] = Hooks()
public_event_panels: Hooks[Callable[["Event"], Panel | None]] = Hooks()
# Shown beside the checklist, and redrawn at each save of a draft.
draft_panels: Hooks[Callable[["Event", "Assessment"], Panel | None]] = Hooks()

# Adds to the demo's events in a period, before its list is closed.
demo_seasons: Hooks[Callable[["Circuit", "Period"], None]] = Hooks()
