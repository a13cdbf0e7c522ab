"""These are sent inside the transaction that changes the register. A receiver may refuse the change."""

from collections.abc import Callable, Iterable
from datetime import date

from django.db.models import Model
from django.dispatch import Signal

from federation.core.registry import Registry
from federation.register.models import Player

# It gives `player`, who has been added other than by an import.
player_added = Signal()
# It gives `titles`: pairs of a primary key and the title that this registered player is about to get.
titles_changing = Signal()
# It gives `actor` and the `awards` that have been recorded, corrected, withdrawn or revoked.
award_changed = Signal()
# It gives `duplicate` and `kept` just before their merge, while each still has its own titles.
players_merging = Signal()
# It gives `actor`, `duplicate`, `kept` and `merged`, which is False when the merge has been undone.
players_merged = Signal()
# It gives the primary keys `old` and `new` of two units, once a merge or its undoing has moved rows between them.
unit_rows_moved = Signal()

# The national ratings of these players on a day.
rating_sources: Registry[Callable[[date, Iterable[int]], dict[int, int]]] = Registry()
# It gives `after`: the awards with a higher primary key have been written in bulk, for players who are new.
awards_imported = Signal()
# Whether anything but this cause uses a record that was added in passing.
record_users: Registry[Callable[[Player, Model], bool]] = Registry()
# For a search, these give the name, the event and a URL of each player who is playing but not in the register yet.
newcomer_finders: Registry[Callable[[str], list[tuple[str, str, str]]]] = Registry()
# The primary keys of the units that something names without a foreign key.
unit_users: Registry[Callable[[], Iterable[int]]] = Registry()
