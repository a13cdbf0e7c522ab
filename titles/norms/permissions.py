from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext_lazy

from federation.accounts.permissions import own_units, represents
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import Can, can

OWN_TITLE = gettext_lazy("Nobody decides their own title or their own unit's. Ask another officer.")


def sees_papers(user: User | AnonymousUser, player: Player) -> bool:
    return can(user, Can.DECIDE_TITLES) or represents(user, player)


def has_interest(user: User, player: Player) -> bool:
    return player.unit_id in own_units(user)


def refuse_interested(user: User, *players: Player) -> None:
    if players and own_units(user) & {player.unit_id for player in players}:
        raise RefusalError(str(OWN_TITLE))
