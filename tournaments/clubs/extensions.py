from collections.abc import Callable

from federation.extensions import Hooks, Panel
from tournaments.clubs.models import Entry, Meeting, Section

# Each may refuse an entry's withdrawal.
withdrawal_checks: Hooks[Callable[[Entry], None]] = Hooks()
# The number under which each entry played, by the entry's key.
start_numbers: Hooks[Callable[[Section], dict[int, int]]] = Hooks()
# At the top of a competition's public page.
meeting_panels: Hooks[Callable[[Meeting], Panel | None]] = Hooks()
