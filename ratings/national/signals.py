from collections.abc import Callable, Iterable, Set
from typing import NamedTuple

from django.dispatch import Signal

from federation.core.periods import Period
from federation.core.registry import Registry
from federation.rulebook.rules import Rulebook
from federation.web.panels import Panel, Panels

# It gives the `published` revision, the still hidden `revision` that would replace it, and that one's `rows` in the
# order of their players. If `among` is a set of players, the rows are only theirs, and nobody else's rating has moved.
list_revising = Signal()
# The names of other published lists whose inputs have changed. `verify` names them, and they are no failure.
stale_lists: Registry[Callable[[], Iterable[str]]] = Registry()
# The codes of a period's events whose current results are not the approved ones.
result_checks: Registry[Callable[[Period], Iterable[str]]] = Registry()
# Shown to the officer who is about to sign a list off.
period_panels: Panels[Callable[[Period], Panel | None]] = Panels()
rules_panels: Panels[Callable[[Rulebook], Panel | None]] = Panels()


class Fault(NamedTuple):
    subject: str
    text: str  # a fixed message, so that the nightly check can keep it in English and the desk translate it


# What `verify` checks besides the national lists.
verifiers: Registry[Callable[[], Iterable[Fault]]] = Registry()
# These read each event's report, and are given the periods to leave out.
report_verifiers: Registry[Callable[[Set[Period]], Iterable[Fault]]] = Registry()
