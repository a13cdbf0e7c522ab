"""These are sent inside the transaction that changes an event. Each gives the `actor`."""

from django.dispatch import Signal

# It gives the `event`, which has moved to another state.
event_state_changed = Signal()
# It gives the `event`, whose days or place have changed before any report of it was approved.
event_rescheduled = Signal()
# It gives the `event`, its `level` for the rankings and the `reason`, just before the sanction is granted.
level_granted = Signal()
# It gives the `event` whose organiser has promised aliases.
aliases_promised = Signal()
# It gives each `event` that has become pseudonymous, which may be another section of the same competition.
aliases_applied = Signal()
# It gives the approved `event` that has been voided.
event_voided = Signal()
# It gives the `report` of an open event, which has been sent.
open_report_sent = Signal()
# It gives the `report`, on every track, once its entrants are stored.
report_approved = Signal()
