"""A registry lets a lower feature ask the higher ones for something: a page's panels, or the checks of `verify`.

To tell them that something has happened, send a Django signal instead.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from django.conf import settings

F = TypeVar("F", bound=Callable[..., Any])

APPS = ("federation", "ratings", "tournaments", "titles")
# These register nothing, and importing them has effects of its own.
NOT_IMPORTED = {"build_hook", "management", "migrations", "urls", "workbook_process", "wsgi"}


@cache
def import_features() -> None:
    """Decorators run on import. This waits for a registry's first use, so that a short command starts quickly."""
    root = settings.PACKAGE.parent
    for path in sorted(path for app in APPS for path in (root / app).rglob("[a-z]*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if NOT_IMPORTED.isdisjoint(parts):
            import_module(".".join(parts))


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
