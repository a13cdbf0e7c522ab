from collections.abc import Callable, Mapping

from federation.core.registry import Registry
from federation.register.models import Player
from federation.web.panels import Panel
from tournaments.crosstable.draft import Draft
from tournaments.events.models import Event

# For the public cards of a section, by row number. Given the results so far, the rows' players, and the rounds planned.
# A row has no player under an alias, for a hidden child, and for a newcomer.
card_panels: Registry[Callable[[Event, Draft, Mapping[int, Player], int], Mapping[int, Panel]]] = Registry()
