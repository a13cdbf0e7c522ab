from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Player
from federation.register.signals import players_merged
from ratings.rankings.services import editions


@receiver(players_merged)
def check_lists_again(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    editions.follow_merge(actor, duplicate, kept, merged)
