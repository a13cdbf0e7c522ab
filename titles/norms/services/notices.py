from collections.abc import Iterable
from typing import Any

from django.utils import translation

from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player, Title


def tell(users: Iterable[User], message: str, link: str, player: Player, title: Title, **arguments: Any) -> None:
    """It sends a notice about a player and a title, which is named in each reader's own language."""
    for user in set(users):
        with translation.override(user.language):
            notify([user], message, link, player=player.name, title=str(title), **arguments)
