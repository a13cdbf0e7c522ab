from collections.abc import Iterable, Sequence
from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils import timezone

from federation.accounts.models import Claim
from federation.core.models import User
from federation.core.periods import Period
from federation.register.models import Player, Title
from federation.register.queries.titles import best_titles
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import rulebook_for
from federation.site.permissions import Can, can


def rulebook_on(day: date | None = None) -> RulebookVersion:
    return rulebook_for(Period.holding(day or timezone.localdate()))


def _players(user: User) -> QuerySet[Player]:
    linked = Player.objects.filter(claims__user=user, claims__state=Claim.State.CONFIRMED, merged_into=None)
    return linked.select_related("unit")


def players_of(user: User | AnonymousUser) -> list[Player]:
    """It returns those whom the account is, or looks after."""
    return list(_players(user).order_by("claims__pk")) if isinstance(user, User) else []


def player_of(user: User | AnonymousUser, public_id: str = "") -> Player | None:
    """It returns the account's player with that ID. Without one, it returns the account's first."""
    if not isinstance(user, User):
        return None
    found = _players(user).filter(public_id=public_id) if public_id else _players(user)
    return found.order_by("claims__pk").first()


def sees_real_record(user: User | AnonymousUser, player: Player) -> bool:
    return can(user, Can.SEE_STAFF_PAGES) or player in players_of(user)


def survivors(players: Iterable[int]) -> dict[int, int]:
    """It says whom each player counts as, after any merges."""
    found = {player: player for player in players}
    while moved := dict(
        Player.objects.filter(pk__in=found.values(), merged_into__isnull=False).values_list("pk", "merged_into")
    ):
        found = {player: moved.get(now, now) for player, now in found.items()}
    return found


def with_aliases(players: Iterable[int]) -> dict[int, int]:
    """It returns the players and everyone merged into them, each with whom they count as."""
    found = latest = {player: player for player in players}
    while merged := list(Player.objects.filter(merged_into__in=latest).values_list("pk", "merged_into")):
        latest = {alias: found[into] for alias, into in merged}
        found = found | latest
    return found


def hidden_among(players: Iterable[int]) -> set[int]:
    return set(Player.objects.filter(pk__in=list(players), is_hidden=True).values_list("pk", flat=True))


def shown_players(players: Iterable[int]) -> dict[int, Player]:
    """It returns those who are not hidden."""
    found = Player.objects.filter(pk__in=list(players), is_hidden=False).select_related("unit")
    return {player.pk: player for player in found}


def highest(titles: Iterable[Title | None]) -> Title | None:
    return max(filter(None, titles), key=lambda title: (title.level, not title.for_women), default=None)


def grades(players: Sequence[int]) -> dict[int, Title | None]:
    """It returns today's: the highest title in the register, which is a grade's one home."""
    whose = with_aliases(players)
    held: dict[int, list[Title | None]] = {player: [] for player in players}
    for player, title in best_titles(timezone.localdate(), whose).items():
        held[whose[player]].append(title)
    return {player: highest(titles) for player, titles in held.items()}
