"""This module keeps the level and the placings that an event hands down."""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core import bulk
from federation.core.errors import RefusalError
from ratings.rankings.models import Edition, Finish, RankedEvent
from ratings.rankings.queries import rankings


def known_level(text: str) -> str:
    """The result is as the tables spell it. Empty stands for no level."""
    levels = {level.upper(): level for level in ("", *rankings.levels())}
    if (level := levels.get(text.strip().upper())) is None:
        message = _("No ranking has points for the level “%(level)s”. The levels are %(levels)s.")
        raise RefusalError(message % {"level": text, "levels": _(", ").join(rankings.levels())})
    return level


def version_of(
    code: str, name: str, last_day: date, level: str, host_id: int | None, placings: Iterable[tuple[int, int]]
) -> RankedEvent:
    """The result is not yet stored. A placing is a rank and a player."""
    ordered = sorted(placings) if level else []
    event = RankedEvent(code=code, name=name, last_day=last_day, level=level, host_id=host_id)
    event.ranks, event.players = [rank for rank, _player in ordered], [player for _rank, player in ordered]
    event.digest = event.content_digest()
    return event


@transaction.atomic
def record(event: RankedEvent) -> bool:
    """It makes it the current version, unless that says the same. The caller checks, locks and audits."""
    days = [event.last_day]
    if old := rankings.current_events().filter(code=event.code).first():
        if (old.digest, old.name, old.host_id) == (event.digest, event.name, event.host_id):
            return False
        RankedEvent.objects.filter(pk=old.pk).update(is_current=False)
        old.finishes.all().delete()
        days.append(old.last_day)
    elif not event.level:
        return False
    event.save()
    rows = ((player, rank, event.last_day) for player, rank in zip(event.players, event.ranks, strict=True))
    bulk.write_rows(Finish, ("player_id", "rank", "last_day"), rows, event_id=event.pk)
    Edition.objects.filter(is_current=True, day__gte=min(days)).update(checked_on=None)
    return True
