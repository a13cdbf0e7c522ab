from collections.abc import Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from federation.core.findings import Finding, error
from federation.discipline.models import Penalty
from federation.register.models import Award, Player


def bans_covering(first_day: date, last_day: date) -> QuerySet[Penalty]:
    """It returns those that cover any of these days."""
    bans = Penalty.objects.filter(kind=Penalty.Kind.BAN, cancelled_on=None, first_day__lte=last_day)
    return bans.filter(Q(last_day=None) | Q(last_day__gte=first_day))


def banned_players(first_day: date, last_day: date) -> dict[int, Penalty]:
    """It goes by the player's key. A ban of either of two merged records binds both."""
    bans = bans_covering(first_day, last_day).filter(player__isnull=False).select_related("player")
    return {
        key: ban
        for ban in bans.order_by(Coalesce("last_day", date.max))
        if ban.player
        for key in (ban.player.pk, ban.player.merged_into_id)
        if key
    }


def ban_finding(ban: Penalty) -> Finding:
    if ban.last_day is None:
        return error("banned_player.for_life", first=ban.first_day.isoformat())
    return error("banned_player", first=ban.first_day.isoformat(), last=ban.last_day.isoformat())


def barred_players(first_day: date, last_day: date, players: Iterable[int]) -> dict[int, Finding]:
    """It says why each of these players can't be entered or paired on those days: a ban, or an erased record."""
    bans, found = banned_players(first_day, last_day), {}
    for player in Player.objects.filter(pk__in=list(players)).select_related("merged_into"):
        if ban := bans.get(player.kept.pk) or bans.get(player.pk):
            found[player.pk] = ban_finding(ban)
        elif player.kept.is_erased:
            found[player.pk] = error("erased_player", id=player.public_id)
    return found


def left_off(day: date) -> set[int]:
    """It says whom a national list or a ranking for that day leaves off: the banned, the deceased, the retired
    and guests."""
    banned = bans_covering(day, day).filter(player__isnull=False).order_by()
    away = Player.objects.exclude(status="").filter(Q(status_since=None) | Q(status_since__lte=day))
    return set(away.values_list("pk", flat=True).union(banned.values_list(Coalesce("player__merged_into", "player"))))


def penalised_since(day: date, today: date, players: Iterable[int]) -> set[int]:
    """It returns those of the players who are banned today, or have had a title withdrawn after that day."""
    banned = bans_covering(today, today).annotate(kept=Coalesce("player__merged_into", "player"))
    stripped = Award.objects.filter(player__in=players, withdrawn_on__gt=day, revoked_on=None).values_list("player")
    return set(banned.filter(kept__in=players).order_by().values_list("kept", flat=True).union(stripped))


def not_playing() -> set[int]:
    """It returns those whom it would be pointless or tactless to warn about inactivity."""
    return set(Player.objects.exclude(status="").values_list("pk", flat=True))


def kept_records_of(players: Iterable[int]) -> set[int]:
    """It returns the kept records of those that have been merged into another."""
    merged = Player.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into")
    wanted = set(players)
    return {kept for key, kept in merged if key in wanted} if wanted else set()


def all_penalties() -> QuerySet[Penalty]:
    return Penalty.objects.select_related("player__unit", "player__merged_into__unit", "arbiter")


def penalties_of(player: Player) -> QuerySet[Penalty]:
    """It includes cancelled ones."""
    return all_penalties().filter(Q(player=player) | Q(player__merged_into=player))


def withdrawn_titles() -> QuerySet[Award]:
    withdrawn = Award.objects.filter(withdrawn_on__isnull=False, revoked_on=None, player__merged_into=None)
    return withdrawn.select_related("player__unit", "title").order_by("-withdrawn_on", "-pk")
