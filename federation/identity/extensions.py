"""Where the higher apps plug in, from their `ready()`."""

from collections.abc import Callable

from federation.extensions import Hooks

# Given the keys of two units, once rows have gone from the first to the second, in a merge or its undoing.
unit_move_listeners: Hooks[Callable[[int, int], None]] = Hooks()
