"""Features add panels to the shared pages by registering a function here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from federation.core.registry import Registry
from federation.site.switches import System, is_on

if TYPE_CHECKING:
    from django.http import HttpRequest

    from federation.register.models import Player, Unit


F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Panel:
    template: str
    context: dict[str, Any] = field(default_factory=dict)


class SystemRegistry(Registry[F]):
    """A function may belong to a system, and is left out while that is switched off."""

    def __init__(self) -> None:
        super().__init__()
        self._systems: dict[F, System | None] = {}

    def register(self, order: int = 50, system: System | None = None) -> Callable[[F], F]:
        def decorate(function: F) -> F:
            self._systems[function] = system
            return Registry.register(self, order)(function)

        return decorate

    def switched_on(self) -> list[F]:
        return [function for function in self.all() if is_on(self._systems[function])]


class Panels(SystemRegistry[F]):
    def collect(self, *args: Any) -> list[Panel]:
        return [panel for make in self.switched_on() if (panel := make(*args))]


home_panels: Panels[Callable[["HttpRequest"], Panel | None]] = Panels()
status_panels: Panels[Callable[[], Panel | None]] = Panels()
player_panels: Panels[Callable[["HttpRequest", "Player"], Panel | None]] = Panels()
unit_panels: Panels[Callable[["HttpRequest", "Unit"], Panel | None]] = Panels()
