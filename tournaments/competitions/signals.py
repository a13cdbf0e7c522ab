from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from django.db.models import Exists
from django.dispatch import Signal
from django.http import HttpRequest

from federation.core.models import User
from federation.core.registry import Registry
from federation.imports.columns import Column
from federation.imports.rows import Row
from federation.web.panels import Panel, Panels
from tournaments.competitions.models import Competition, Entry, Section, WaitingEntry


class SquadColumns(Protocol):
    """More columns of a squad's table. Each row comes with its entry or its place in line."""

    columns: dict[str, Column]

    def check(self, places: Mapping[Row, Entry | WaitingEntry]) -> None: ...

    def save(self, places: Mapping[Row, Entry | WaitingEntry]) -> None: ...


# It gives the `actor`, and the `entries` of one competition that have just got their places, by whatever way in.
entries_added = Signal()
# It gives the `actor`, and the `entry` that is about to be withdrawn. A receiver may refuse that.
entry_withdrawing = Signal()
# It gives the `actor`, and the `entry` that is about to leave its section for another. A receiver may refuse that.
entry_moving = Signal()
# It gives the `actor`, the `entry`, and the `former` section.
entry_moved = Signal()
# It gives the `actor`, and the stored `section` whose fee has just changed.
fee_changed = Signal()
# It gives the `former` entry or place in line that is about to go, and the same person's `entry` that stays.
entry_replaced = Signal()
# It gives the `competition` whose sections have been saved.
sections_saved = Signal()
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
# The URL of a step that follows entering, such as the bill.
last_steps: Registry[Callable[[Entry], str | None]] = Registry()
# On an entry's own page, on the family's page, and on a squad's page.
entry_panels: Panels[Callable[[HttpRequest, Entry], Panel | None]] = Panels()
family_panels: Panels[Callable[[HttpRequest], Panel | None]] = Panels()
squad_panels: Panels[Callable[[HttpRequest, Competition], Panel | None]] = Panels()
# More columns of the entry export, each a heading with its values by the entry's primary key.
export_columns: Registry[Callable[[User, Competition, Sequence[Entry]], list[tuple[str, dict[int, str]]]]] = Registry()
squad_columns: Registry[Callable[[User, Competition], SquadColumns]] = Registry()
