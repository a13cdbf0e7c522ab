from collections.abc import Callable

from federation.extensions import Hooks, Panel
from federation.models import Player
from tournaments.models import Event
from tournaments.report.draft import Draft

# On a player's public card. Given the results so far, the row's number, and the rounds planned.
# The player is None under an alias, for a hidden child, and for a newcomer.
card_panels: Hooks[Callable[[Event, Draft, int, Player | None, int], Panel | None]] = Hooks()
