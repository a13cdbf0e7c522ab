from collections.abc import Callable, Sequence

from federation.register.models import Player
from federation.web.panels import Panel, SystemRegistry

# What a higher feature shows of each player on the family's page, by the player's primary key.
child_panels: SystemRegistry[Callable[[Sequence[Player]], dict[int, Panel]]] = SystemRegistry()
