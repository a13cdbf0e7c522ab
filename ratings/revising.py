"""Where a higher app learns that a published list is being revised."""

from collections.abc import Callable, Iterable, Set

from federation.extensions import Hooks
from ratings.engine.listing import ListRow
from ratings.models import Revision

# Given the published revision, the still hidden one that would replace it, and its rows in the order of their players.
# With a set of players, the rows are only theirs, and nobody else's rating has moved.
revision_listeners: Hooks[Callable[[Revision, Revision, Iterable[ListRow], Set[int] | None], None]] = Hooks()
