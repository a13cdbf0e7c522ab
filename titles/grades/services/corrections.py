"""Promotions follow a merge of two players, and a correction's preview shows what happens to them."""

from collections.abc import Iterator, Set

from django.db.models import Q

from federation.core.models import User
from federation.register.models import Player
from titles.grades.models import Promotion
from titles.grades.services import proposals
from tournaments.corrections.models import Merge
from tournaments.corrections.services.merging import move
from tournaments.events.holdings import Holding, holding_sources
from tournaments.events.models import Event


@holding_sources.register()
def holdings(event: Event | None, players: Set[int]) -> Iterator[Holding]:
    promotions = Promotion.objects.filter(Q(event=event) if event else Q(player__in=players), state__in=Promotion.OPEN)
    for each in promotions.select_related("player", "title", "event"):
        yield Holding("promotion", each.player.public_id, each.player.name, each.title.code, str(each.event))


def follow_merge(actor: User, duplicate: Player, kept: Player, merged: bool) -> None:
    if merged:
        move(Merge.objects.get(duplicate=duplicate, undone_at=None), duplicate.promotions.all())
    proposals.follow_players(actor, duplicate, kept)
