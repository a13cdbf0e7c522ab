from collections.abc import Callable

from federation.extensions import Hooks, Panel
from federation.periods import Period
from federation.rules import Rulebook

# Shown to the officer who is about to sign a list off.
period_panels: Hooks[Callable[[Period], Panel | None]] = Hooks()
rules_panels: Hooks[Callable[[Rulebook], Panel | None]] = Hooks()
