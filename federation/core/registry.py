"""A registry lets a lower feature ask the higher ones for something: a page's panels, or the checks of `verify`.

To tell them that something has happened, send a Django signal instead.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from federation.core.features import import_features

F = TypeVar("F", bound=Callable[..., Any])


class Registry(Generic[F]):
    def __init__(self) -> None:
        self._orders: dict[F, int] = {}

    def register(self, order: int = 50) -> Callable[[F], F]:
        def decorate(function: F) -> F:
            self._orders[function] = order
            return function

        return decorate

    def all(self) -> list[F]:
        """The functions come in their order, and then by name."""
        import_features()
        return sorted(self._orders, key=lambda each: (self._orders[each], each.__module__, each.__name__))
