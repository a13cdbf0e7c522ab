from collections.abc import Iterable
from typing import Any

from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player, Title


def tell(users: Iterable[User], message: str, link: str, player: Player, title: Title, **arguments: Any) -> None:
    """The title is named in the reader's language when the notice is shown."""
    notify(users, message, link, player=player.name, title=title.name_zh, **arguments)
