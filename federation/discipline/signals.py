from collections.abc import Callable, Iterable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from federation.core.registry import Registry

if TYPE_CHECKING:
    from federation.discipline.models import Penalty


class Mention(NamedTuple):
    """This is an event, as a lower app shows it."""

    name: str
    link: str
    day: date


# The approved events at which the person played or officiated during a ban.
events_under_ban: Registry[Callable[["Penalty"], Iterable[Mention]]] = Registry()
