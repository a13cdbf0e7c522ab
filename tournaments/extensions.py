"""Where the nested apps and the higher ones plug into an event's life."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from federation.extensions import Panel, Panels
from federation.findings import Finding
from federation.registry import Registry

if TYPE_CHECKING:
    from federation.models import User
    from federation.periods import Period
    from tournaments.assessed import Assessment
    from tournaments.matching import Match
    from tournaments.models import Event

# Further checks of a report's field, on every track.
field_checks: Registry[Callable[["Event", Sequence["Match"]], Iterable[Finding]]] = Registry()

# The aliases that the players of an open event chose.
alias_sources: Registry[Callable[["Event"], dict[int, str]]] = Registry()

event_desk_panels: Panels[Callable[["User", "Event"], Panel | None]] = Panels()
public_event_panels: Panels[Callable[["Event"], Panel | None]] = Panels()
# Shown beside the checklist, and redrawn at each save of a draft.
draft_panels: Panels[Callable[["Event", "Assessment"], Panel | None]] = Panels()

# Given the demo's `Circuit`, adds to its events in a period, before its list is closed.
demo_seasons: Registry[Callable[[Any, "Period"], None]] = Registry()
