from collections.abc import Sequence

from django.db.models import QuerySet

from federation.audit.caching import cached_table
from federation.register.models import Player
from ratings.imported_lists.models import OldEntry, OldList


def published() -> QuerySet[OldList]:
    return OldList.objects.filter(published_at__isnull=False).defer("warnings")


@cached_table
def published_lists() -> Sequence[OldList]:
    """The oldest comes first."""
    return list(published())


def rows_of(old_list: OldList) -> QuerySet[OldEntry]:
    return old_list.entries.select_related("player__unit", "player__merged_into")


def entries_of(player: Player) -> list[OldEntry]:
    """It returns the oldest first, with those of any record that was merged into this one."""
    if not published_lists():
        return []
    records = [player, *player.aliases.all()] if player.was_in_merge else [player]
    entries = OldEntry.objects.filter(player__in=records, old_list__published_at__isnull=False)
    return list(entries.select_related("old_list").defer("old_list__warnings").order_by("old_list__day"))
