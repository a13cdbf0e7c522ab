"""A renamed list counts its idle periods again, from the days of the last games before the opening list."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _

from federation.core.bulk import write_rows
from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.core.querysets import batches
from federation.imports.signals import OpeningRow
from federation.register.models import Player
from ratings.national.engine.period import idle_periods
from ratings.national.engine.records import RatingState
from ratings.national.models import LastGame

NAMED = 10


def store(rows: Sequence[OpeningRow], before: Mapping[int, RatingState], after: Mapping[int, RatingState]) -> None:
    """An empty cell keeps a stored day. In a row that changes nothing, it says that the file has no day to ask for."""
    has_days = LastGame.objects.exists()
    for rated in batches(row for row in rows if after[row.player].rating):
        days = {row.player: row.last_played for row in rated if row.last_played}
        if has_days:
            unchanged = [row.player for row in rated if before.get(row.player) == after[row.player]]
            LastGame.objects.filter(player__in=days).delete()
            LastGame.objects.filter(player__in=unchanged, day=None).delete()
        write_rows(LastGame, ("player_id", "day"), days.items())


def _forget(players: Iterable[int]) -> None:
    for batch in batches(players):
        LastGame.objects.filter(player__in=batch).delete()
        LastGame.objects.bulk_create(LastGame(player_id=player) for player in batch)


def _days() -> dict[int, date | None]:
    """A kept record's last game is the latest of all that were merged into it."""
    days = dict(LastGame.objects.values_list("player", "day"))
    for kept, day in LastGame.objects.filter(player__merged_into__isnull=False).values_list(
        "player__merged_into", "day"
    ):
        own = days.get(kept, day)
        days[kept] = max(own, day) if own and day else None
    return days


def _moved(state: RatingState, old: Period, new: Period) -> RatingState:
    return state._replace(idle=state.idle and max(0, state.idle + new.index - old.index))


def recount(standings: Mapping[int, RatingState], old: Period, new: Period) -> dict[int, RatingState]:
    """It gives each player the count that importing the list under the new name would have given.

    Without a day, a count above 0 still tells the period of the last game. A count of 0 hides it, and would be a guess.
    """
    days, counted, lacking = _days(), {}, []
    for player, state in standings.items():
        day = days.get(player)
        if state.rating is None or (player not in days and not state.idle):
            counted[player] = state
        elif day and idle_periods(day, old) == state.idle:
            counted[player] = state._replace(idle=idle_periods(day, new))
        else:  # the day was never stored, or a correction has overruled it
            counted[player] = _moved(state, old, new)
            lacking.append(player)
    if new > old and (unknown := sorted(player for player in lacking if not standings[player].idle)):
        message = _(
            "The day of the last game is not stored for some players (%(count)s), such as %(names)s. "
            "Under Register, import the list's file again as %(list)s. Then rename the list."
        )
        names = _(", ").join(f"{each} {each.public_id}" for each in Player.objects.filter(pk__in=unknown[:NAMED]))
        raise RefusalError(message % {"count": len(unknown), "names": names, "list": old})
    _forget(lacking)
    return counted


def recount_one(player: int, state: RatingState, old: Period, new: Period) -> RatingState:
    """This is for a row that was set aside under the list's old name, and now returns to the list."""
    day = LastGame.objects.filter(player=player).values_list("day", flat=True).first()
    if state.rating and day and idle_periods(day, old) == state.idle:
        return state._replace(idle=idle_periods(day, new))
    return _moved(state, old, new)
