from typing import Any

from django.dispatch import receiver

from federation.models import Player, User
from federation.signals import players_merged
from ratings.rankings.services import editions


@receiver(players_merged)
def check_lists_again(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    editions.follow_merge(actor, duplicate, kept, merged)
