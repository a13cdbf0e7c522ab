from collections.abc import Iterable
from typing import Any

from django.utils import translation

from federation.access import Can, those_who_can
from federation.models import Player, Title, User
from federation.services.notices import notify


def title_officers() -> list[User]:
    return list(those_who_can(Can.DECIDE_TITLES))


def tell(users: Iterable[User], message: str, link: str, player: Player, title: Title, **arguments: Any) -> None:
    """A notice about a player and a title, which is named in each reader's own language."""
    for user in set(users):
        with translation.override(user.language):
            notify([user], message, link, player=player.name, title=str(title), **arguments)
