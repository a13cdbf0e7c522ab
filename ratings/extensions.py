from collections.abc import Callable, Iterable
from typing import NamedTuple

from federation.extensions import Hooks, Panel
from federation.periods import Period
from federation.rules import Rulebook


class Fault(NamedTuple):
    subject: str
    text: str  # a fixed message, so that the nightly check can keep it in English and the desk translate it


# What `verify` checks besides the national lists.
verifiers: Hooks[Callable[[], Iterable[Fault]]] = Hooks()
# The names of other published lists whose inputs have changed. `verify` names them, and they are no failure.
stale_lists: Hooks[Callable[[], Iterable[str]]] = Hooks()
# The codes of a period's events whose current results are not the approved ones.
unapproved_results: Hooks[Callable[[Period], Iterable[str]]] = Hooks()
# Shown to the officer who is about to sign a list off.
period_panels: Hooks[Callable[[Period], Panel | None]] = Hooks()
rules_panels: Hooks[Callable[[Rulebook], Panel | None]] = Hooks()
