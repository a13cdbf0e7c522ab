from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Player
from federation.register.signals import players_merged
from ratings.ladder.services import members


@receiver(players_merged)
def join_histories(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    members.follow_merge(actor, duplicate, kept, merged)
