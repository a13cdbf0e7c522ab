"""Who the players are, to the open ratings and the ladder."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils import timezone

from federation.access import Can, can
from federation.models import Claim, Player, RulebookVersion, Title, User
from federation.periods import Period
from federation.queries import best_titles, rulebook_for
from ratings.pools.models import Profile


def rulebook_on(day: date | None = None) -> RulebookVersion:
    return rulebook_for(Period.holding(day or timezone.localdate()))


def player_of(user: User | AnonymousUser) -> Player | None:
    if not isinstance(user, User):
        return None
    return Player.objects.filter(claims__user=user, claims__state=Claim.State.CONFIRMED).select_related("unit").first()


def sees_real_record(user: User | AnonymousUser, player: Player) -> bool:
    return can(user, Can.SEE_STAFF_PAGES) or player_of(user) == player


def survivors(players: Iterable[int]) -> dict[int, int]:
    """Whom each player counts as, after any merges."""
    found = {player: player for player in players}
    while moved := dict(
        Player.objects.filter(pk__in=found.values(), merged_into__isnull=False).values_list("pk", "merged_into")
    ):
        found = {player: moved.get(now, now) for player, now in found.items()}
    return found


def with_aliases(players: Iterable[int]) -> dict[int, int]:
    """The players and everyone merged into them, each with whom they count as."""
    found = latest = {player: player for player in players}
    while merged := list(Player.objects.filter(merged_into__in=latest).values_list("pk", "merged_into")):
        latest = {alias: found[into] for alias, into in merged}
        found = found | latest
    return found


def hidden_among(players: Iterable[int]) -> set[int]:
    return set(Profile.objects.filter(player__in=list(players), is_hidden=True).values_list("player", flat=True))


def shown_players(players: Iterable[int]) -> dict[int, Player]:
    """Those who are not hidden."""
    found = Player.objects.filter(~Q(profile__is_hidden=True), pk__in=list(players)).select_related("unit")
    return {player.pk: player for player in found}


def highest(titles: Iterable[Title | None]) -> Title | None:
    return max(filter(None, titles), key=lambda title: (title.level, not title.for_women), default=None)


def grades(players: Sequence[int]) -> dict[int, Title | None]:
    """Today's: the highest of the register's titles and the verified certificates."""
    whose = with_aliases(players)
    held: dict[int, list[Title | None]] = {player: [] for player in players}
    for player, title in best_titles(timezone.localdate(), whose).items():
        held[whose[player]].append(title)
    for profile in Profile.objects.filter(player__in=whose, certified__isnull=False).select_related("certified"):
        held[whose[profile.pk]].append(profile.certified)
    return {player: highest(titles) for player, titles in held.items()}
