from collections.abc import Callable

from django.db.models import Exists
from django.dispatch import Signal
from django.http import HttpRequest

from federation.core.registry import Registry
from federation.web.panels import Panel, Panels
from tournaments.competitions.models import Competition, Section

# It gives the `actor`, and the `entry` that is about to be withdrawn. A receiver may refuse that.
entry_withdrawing = Signal()
# It gives the `actor`, and the `entry` that is about to leave its section for another. A receiver may refuse that.
entry_moving = Signal()
# It gives the `actor`, the `entry`, and the `former` section.
entry_moved = Signal()
# It gives the `actor`, the `original`, the new `competition`, and the new `sections` by the keys of the original's.
competition_copied = Signal()

# The number under which each entry played, by the entry's key.
start_numbers: Registry[Callable[[Section], dict[int, int]]] = Registry()
# The keys of the entries that the draw left out, or that withdrew before any game.
absent_entries: Registry[Callable[[Section], set[int]]] = Registry()
# Conditions, for a query of sections, under which entries have closed before their time.
entry_closings: Registry[Callable[[], Exists]] = Registry()
# At the top of a competition's public page.
competition_panels: Panels[Callable[[HttpRequest, Competition], Panel | None]] = Panels()
