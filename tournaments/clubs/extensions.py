from collections.abc import Callable

from federation.extensions import Hooks, Panel
from tournaments.clubs.models import Entry, Meeting

# Each may refuse an entry's withdrawal.
withdrawal_checks: Hooks[Callable[[Entry], None]] = Hooks()
# At the top of a competition's public page.
meeting_panels: Hooks[Callable[[Meeting], Panel | None]] = Hooks()
