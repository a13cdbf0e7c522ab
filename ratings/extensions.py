from collections.abc import Callable

from federation.extensions import Hooks, Panel
from federation.periods import Period

# Shown to the officer who is about to sign a list off.
period_panels: Hooks[Callable[[Period], Panel | None]] = Hooks()
