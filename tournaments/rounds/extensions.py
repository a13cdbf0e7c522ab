from collections.abc import Callable, Mapping

from federation.extensions import Panel
from federation.models import Player
from federation.registry import Registry
from tournaments.models import Event
from tournaments.report.draft import Draft

# For the public cards of a section, by row number. Given the results so far, the rows' players, and the rounds planned.
# A row has no player under an alias, for a hidden child, and for a newcomer.
card_panels: Registry[Callable[[Event, Draft, Mapping[int, Player], int], Mapping[int, Panel]]] = Registry()
