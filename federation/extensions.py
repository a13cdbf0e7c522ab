"""Where the higher apps plug in, from their `ready()`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from django.utils.module_loading import import_string

from federation.systems.switches import System, is_on

if TYPE_CHECKING:
    from django.http import HttpRequest
    from django_stubs_ext import StrOrPromise

    from federation.access import Can
    from federation.models import Award, Penalty, Player, Title, Unit, User

F = TypeVar("F", bound=Callable[..., Any])


class Hooks(Generic[F]):
    """Functions named by dotted path, so that a command imports only those that it calls."""

    def __init__(self) -> None:
        self._paths: list[tuple[int, str, System | None]] = []

    def add(self, path: str, order: int = 50, system: System | None = None) -> None:
        self._paths.append((order, path, system))

    def all(self) -> list[F]:
        return [import_string(path) for _order, path, _system in sorted(self._paths)]

    def switched_on(self) -> list[F]:
        return [import_string(path) for _order, path, system in sorted(self._paths) if is_on(system)]


@dataclass(frozen=True)
class Panel:
    template: str
    context: dict[str, Any] = field(default_factory=dict)


class Link(NamedTuple):
    order: int
    label: "StrOrPromise"
    route: str
    needs: "Can | None" = None
    system: System | None = None
    unless: System | None = None  # while that is on, its pages lead here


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


public_links: list[Link] = []
desk_links: list[Link] = []
# On the first page, for the systems that have no panel there.
home_links: list[Link] = []

home_panels: Hooks[Callable[["HttpRequest"], Panel | None]] = Hooks()
desk_panels: Hooks[Callable[["User"], Panel | None]] = Hooks()
player_panels: Hooks[Callable[["HttpRequest", "Player"], Panel | None]] = Hooks()
# Indexed foreign keys to a player, of tables that name few players. See `presence`.
sparse_keys: list[Any] = []
# Foreign keys that give an account a duty without a role. See `services.own_people`.
entrusting_keys: list[Any] = []
unit_panels: Hooks[Callable[["HttpRequest", "Unit"], Panel | None]] = Hooks()

news: Hooks[Callable[[int], Iterable[News]]] = Hooks()
# Dotted paths.
sitemaps: dict[str, str] = {}
api_routers: list[str] = []

# The national ratings of these players on a day.
ratings_in_force: Hooks[Callable[[date, Iterable[int]], dict[int, int]]] = Hooks()
# Given the actor, the list and the rating columns of a register file; returns an `imports.verdict.OpeningEffect`.
opening_lists: Hooks[Callable[..., Any]] = Hooks()
# Called inside the transaction that records, withdraws or revokes a title.
award_listeners: Hooks[Callable[["User", "Award"], None]] = Hooks()
# Called inside the transaction that merges the first player into the second, or with False undoes that.
merge_listeners: Hooks[Callable[["User", "Player", "Player", bool], None]] = Hooks()
# Called just before that merge, while each record still has its own titles.
before_merge_listeners: Hooks[Callable[["Player", "Player"], None]] = Hooks()
# The approved events at which the person played or officiated during a ban.
events_under_ban: Hooks[Callable[["Penalty"], Iterable[Mention]]] = Hooks()
# Called once a player has been added other than by an import.
newcomer_listeners: Hooks[Callable[["Player"], None]] = Hooks()
# Called just before players who are already in the register get another title.
regrade_listeners: Hooks[Callable[[Sequence[tuple[int, "Title"]]], None]] = Hooks()

# Run at every tick. Each looks at the data for what is due, so a missed run is made up by the next.
schedule: Hooks[Callable[[], None]] = Hooks()
# For each kind of job, the path of a function that takes a progress callback and the job's arguments.
job_handlers: dict[str, str] = {}

demo_steps: Hooks[Callable[[], None]] = Hooks()


def panels(hooks: Hooks[Any], *args: Any) -> list[Panel]:
    return [panel for hook in hooks.switched_on() if (panel := hook(*args))]
