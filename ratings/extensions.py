from collections.abc import Callable, Iterable
from typing import NamedTuple

from federation.extensions import Panel, Panels
from federation.periods import Period
from federation.registry import Registry
from federation.rules import Rulebook


class Fault(NamedTuple):
    subject: str
    text: str  # a fixed message, so that the nightly check can keep it in English and the desk translate it


# What `verify` checks besides the national lists.
verifiers: Registry[Callable[[], Iterable[Fault]]] = Registry()
# The names of other published lists whose inputs have changed. `verify` names them, and they are no failure.
stale_lists: Registry[Callable[[], Iterable[str]]] = Registry()
# The codes of a period's events whose current results are not the approved ones.
result_checks: Registry[Callable[[Period], Iterable[str]]] = Registry()
# Shown to the officer who is about to sign a list off.
period_panels: Panels[Callable[[Period], Panel | None]] = Panels()
rules_panels: Panels[Callable[[Rulebook], Panel | None]] = Panels()
