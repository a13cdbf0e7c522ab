"""Other features listen to an event's changes, and add to its pages. Each signal gives the `actor`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from django.dispatch import Signal

from federation.web.panels import Panel, Panels

if TYPE_CHECKING:
    from federation.core.models import User
    from tournaments.events.models import Event


# It gives the new `event`, which is in no competition yet.
lone_event_created = Signal()
# It gives the `event` and its `old_name`.
event_renamed = Signal()
# It gives the `event`, which has moved to another state.
event_state_changed = Signal()
# It gives the `event`, whose days or place have changed before any report of it was approved.
event_rescheduled = Signal()
# It gives an event as it is (`before`) and as it is about to be (`after`). A receiver may refuse that.
event_changing = Signal()
# It gives the `event`, its `level` for the rankings and the `reason`, just before the sanction is granted.
level_granted = Signal()
# It gives the `event` whose organiser has promised aliases.
aliases_promised = Signal()
# It gives each `event` that has become pseudonymous, which may be another section of the same competition.
aliases_applied = Signal()
# It gives the approved `event` that has been voided.
event_voided = Signal()

event_desk_panels: Panels[Callable[["User", "Event"], Panel | None]] = Panels()
public_event_panels: Panels[Callable[["Event"], Panel | None]] = Panels()
