"""Promotions follow a merge of two players, and a correction's preview shows what happens to them."""

from collections.abc import Iterator, Set

from django.db.models import Q

from federation.models import Player, User
from titles.grades import proposing
from titles.models import Promotion
from tournaments.corrections.extensions import Holding, holding_sources
from tournaments.corrections.models import Merge
from tournaments.corrections.services.merging import move
from tournaments.models import Event


@holding_sources.register()
def holdings(event: Event | None, players: Set[int]) -> Iterator[Holding]:
    promotions = Promotion.objects.filter(Q(event=event) if event else Q(player__in=players), state__in=Promotion.OPEN)
    for each in promotions.select_related("player", "title", "event"):
        yield Holding("promotion", each.player.public_id, each.player.name, each.title.code, str(each.event))


def follow_merge(actor: User, duplicate: Player, kept: Player, merged: bool) -> None:
    if merged:
        move(Merge.objects.get(duplicate=duplicate, undone_at=None), duplicate.promotions.all())
    proposing.follow_players(actor, duplicate, kept)
