from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from federation.register.models import Award, Player, Title
from federation.register.signals import award_changed, player_added, players_merged, players_merging, titles_changing
from ratings.pools.services import profiles, rating, revocations


@receiver(player_added)
def add_profile(player: Player, **kwargs: Any) -> None:
    profiles.add_newcomer(player)


@receiver(titles_changing)
def fix_starts_before_new_titles(titles: Sequence[tuple[int, Title]], **kwargs: Any) -> None:
    rating.before_new_titles(titles)


@receiver(award_changed)
def refresh_grades_and_starts(awards: Sequence[Award], **kwargs: Any) -> None:
    for award in awards:
        if award.revoked_on:
            revocations.lower_start(award)
    profiles.follow_awards({award.player_id for award in awards})


@receiver(players_merging)
def fix_starts_before_merge(duplicate: Player, kept: Player, **kwargs: Any) -> None:
    profiles.before_merge(duplicate, kept)


@receiver(players_merged)
def rate_merged_events(actor: User, duplicate: Player, kept: Player, merged: bool, **kwargs: Any) -> None:
    rating.follow_merge(actor, duplicate, kept, merged)
