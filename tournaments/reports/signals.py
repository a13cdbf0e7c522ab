"""Other features listen to a report's progress, and add to its checks. Each signal gives the `actor`."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from django.dispatch import Signal

from federation.core.findings import Finding
from federation.core.registry import Registry
from federation.web.panels import Panel, Panels
from tournaments.crosstable.draft import Draft

if TYPE_CHECKING:
    from federation.core.periods import Period
    from tournaments.events.models import Event
    from tournaments.reports.assessment.result import Assessment
    from tournaments.reports.matching import Match


# It gives the `report` of an open event, which has been sent.
open_report_sent = Signal()
# It gives the `report`, on every track, once its entrants are stored.
report_approved = Signal()

# Further checks of a report's field, on every track.
field_checks: Registry[Callable[["Event", Sequence["Match"]], Iterable[Finding]]] = Registry()

# It gives the URL of the page where an event's results are entered, if that is not the grid.
result_pages: Registry[Callable[["Event"], str]] = Registry()
# It completes a file's rows from what else is known of the event's players.
row_completions: Registry[Callable[["Event", Draft], Draft]] = Registry()

# The aliases that the players of an open event chose.
alias_sources: Registry[Callable[["Event"], dict[int, str]]] = Registry()
# Shown beside the checklist, and redrawn at each save of a draft.
draft_panels: Panels[Callable[["Event", "Assessment"], Panel | None]] = Panels()

# Given the demo's `Circuit`, adds to its events in a period, before its list is closed.
demo_seasons: Registry[Callable[[Any, "Period"], None]] = Registry()
