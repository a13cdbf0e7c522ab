"""Where the higher apps plug in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from federation.registry import Registry
from federation.systems.switches import System, is_on

if TYPE_CHECKING:
    from django.http import HttpRequest

    from federation.models import Penalty, Player, Unit, User

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Panel:
    template: str
    context: dict[str, Any] = field(default_factory=dict)


class Panels(Registry[F]):
    """The panels of one page. Those of a system that is switched off are left out."""

    def __init__(self) -> None:
        super().__init__()
        self._systems: dict[F, System | None] = {}

    def register(self, order: int = 50, system: System | None = None) -> Callable[[F], F]:
        def decorate(function: F) -> F:
            self._systems[function] = system
            return Registry.register(self, order)(function)

        return decorate

    def collect(self, *args: Any) -> list[Panel]:
        return [panel for make in self.all() if is_on(self._systems[make]) and (panel := make(*args))]


class News(NamedTuple):
    """An item of the Atom feed."""

    key: str
    title: str
    link: str
    at: datetime


class Mention(NamedTuple):
    """An event, as a lower app shows it."""

    name: str
    link: str
    day: date


class OpeningRow(NamedTuple):
    """The rating columns of a register file."""

    player: int
    rating: int | None
    peak: int | None
    events: int | None
    games: int | None
    last_played: date | None


home_panels: Panels[Callable[["HttpRequest"], Panel | None]] = Panels()
desk_panels: Panels[Callable[["User"], Panel | None]] = Panels()
player_panels: Panels[Callable[["HttpRequest", "Player"], Panel | None]] = Panels()
# Indexed foreign keys to a player, of tables that name few players. See `presence`.
sparse_keys: list[Any] = []
# Foreign keys that give an account a duty without a role. See `services.own_people`.
entrusting_keys: list[Any] = []
unit_panels: Panels[Callable[["HttpRequest", "Unit"], Panel | None]] = Panels()

news: Registry[Callable[[int], Iterable[News]]] = Registry()

# The national ratings of these players on a day.
rating_sources: Registry[Callable[[date, Iterable[int]], dict[int, int]]] = Registry()
# Given the actor, the list and the rating columns of a register file; returns an `imports.verdict.OpeningEffect`.
opening_lists: Registry[Callable[..., Any]] = Registry()
# The approved events at which the person played or officiated during a ban.
events_under_ban: Registry[Callable[["Penalty"], Iterable[Mention]]] = Registry()


demo_steps: Registry[Callable[[], None]] = Registry()
