"""An account looks after its players, and a coach after the club's pupils."""

from django.db.models import Q, QuerySet

from federation.accounts.models import Claim
from federation.accounts.permissions import accounts_of
from federation.core.models import User
from federation.register.models import Club, Player
from federation.register.services.clubs import club_of
from ratings.pools.queries import players
from tournaments.competitions.models import Entry


def pupils_of(club: Club) -> QuerySet[Player]:
    """Only staff or the family put a player into a club. Its own newcomers count too, until either has had a say."""
    members = players.survivors(Player.objects.filter(club=club).values_list("pk", flat=True)).values()
    brought = Entry.objects.filter(club=club, created_player=True, player__club=None, player__was_in_merge=False)
    brought = brought.exclude(player__claims__state=Claim.State.CONFIRMED)
    return Player.objects.filter(Q(pk__in=members) | Q(pk__in=brought.values("player")))


def own_players(user: User) -> QuerySet[Player]:
    """Returns those whom a coach or a unit's officer enters without asking."""
    club = club_of(user)
    return Player.objects.filter(Q(unit__in=user.unit_ids) | (Q(pk__in=pupils_of(club)) if club else Q()))


def known_to(user: User) -> QuerySet[Player]:
    """Returns the register as a coach or a unit's officer may see it, without other people's hidden children."""
    unknown = Player.objects.filter(is_hidden=True).exclude(pk__in=own_players(user))
    return Player.objects.exclude(pk__in=unknown).exclude(merged_into__in=unknown)


def coaches(user: User, player: Player) -> bool:
    club = club_of(user)
    return club is not None and pupils_of(club).filter(pk=player.pk).exists()


def is_family(user: User, entry: Entry) -> bool:
    """Until staff have verified the child, only the account that made the entry is."""
    return entry.person in players.players_of(user) if entry.player else entry.account_id == user.pk


def accounts_behind(entry: Entry) -> set[User]:
    return set(accounts_of(entry.person)) if entry.player else set(filter(None, [entry.account]))
