from collections.abc import Callable

from django.dispatch import Signal

from federation.core.registry import Registry
from federation.web.panels import Panel, Panels
from tournaments.competitions.models import Competition, Section

# It gives the `actor`, and the `entry` that is about to be withdrawn. A receiver may refuse that.
entry_withdrawing = Signal()

# The number under which each entry played, by the entry's key.
start_numbers: Registry[Callable[[Section], dict[int, int]]] = Registry()
# The keys of the entries that the draw left out, or that withdrew before any game.
absent_entries: Registry[Callable[[Section], set[int]]] = Registry()
# At the top of a competition's public page.
competition_panels: Panels[Callable[[Competition], Panel | None]] = Panels()
