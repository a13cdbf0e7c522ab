from typing import Any

from django.dispatch import receiver

from federation.models import Player, User
from federation.signals import players_merged
from ratings.ladder.services import members


@receiver(players_merged)
def join_histories(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    members.follow_merge(actor, duplicate, kept, merged)
