from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from ratings.ladder import queries
from ratings.ladder.models import Game, Member, Room, Ticket
from ratings.ladder.services import rating
from ratings.pools.queries import players
from ratings.pools.services.profiles import fix_starts


def require_agency(actor: User, player: Player, room: Room | None) -> None:
    """A playing site acts for its players. Anywhere else, they act in person."""
    allowed = room.organiser_id == actor.pk if room and room.is_site else player in players.players_of(actor)
    if not (allowed or actor.is_operator):
        raise PermissionDenied


def refuse_if_closed(room: Room) -> None:
    if room.closed_at:
        raise RefusalError(_("This room is closed."))


def no_start(player: Player) -> RefusalError:
    return RefusalError(_("%s has not chosen a start on the ladder yet.") % player.public_id)


@transaction.atomic
def choose_start(actor: User, player: Player, choice: str, room: Room | None = None) -> Member:
    """A player chooses once. Repeating the same choice changes nothing."""
    require_agency(actor, player, room)
    if room:
        refuse_if_closed(room)
    rules = players.rulebook_on().rules
    starts = rules.ladder_starts
    if choice not in starts:
        raise RefusalError(_("Choose one of the starts."))
    figures = dict.fromkeys(("chosen_start", "start", "rating"), starts[choice])
    member, is_new = Member.objects.get_or_create(player=player, defaults=figures)
    if is_new:
        fix_starts([player.pk], rules)  # the leaderboard reads the grade from the profile
        audit.record(actor, gettext_noop("Chose a start on the ladder"), player, start=member.start)
    elif member.start != starts[choice]:
        raise RefusalError(_("A start is chosen only once."))
    return member


def follow_merge(actor: User, duplicate: Player, survivor: Player, merged: bool) -> None:
    """Each game passes to whom its players now count as, and their games are replayed as one history."""
    keys = {duplicate.pk, survivor.pk, *players.survivors([survivor.pk]).values()}
    whose = players.survivors(players.with_aliases(keys))
    members = rating.lock_members(*whose)
    if not members:
        return
    if merged and queries.games_of(survivor.pk).exclude(state=Game.State.VOID) & queries.games_of(duplicate.pk):
        raise RefusalError(_("They have played each other on the ladder, so they are two people."))
    if any(queries.games_of(key).filter(state__in=Game.OPEN).exists() for key in members):
        raise RefusalError(_("One of them has an unfinished ladder game. Have it settled first."))
    Ticket.objects.filter(member__in=members).delete()

    last_first = sorted(members.values(), key=lambda member: member.chosen_at, reverse=True)
    first_starts = {whose[member.pk]: member.chosen_start for member in last_first if member.chosen_start}
    for key, start in first_starts.items():
        members[key], _new = Member.objects.update_or_create(
            pk=key, defaults={"start": start}, create_defaults={"start": start, "rating": start}
        )
    games = Game.objects.exclude(state=Game.State.VOID)
    for seated in members:
        now = whose[seated] if whose[seated] in members else seated
        games.filter(red__in=members, red_seated=seated).update(red=now, is_stale=True)
        games.filter(black__in=members, black_seated=seated).update(black=now, is_stale=True)
    for key, member in members.items():
        if member.chosen_start is None and key not in first_starts and not queries.games_of(key).exists():
            member.delete()
            continue
        last = queries.rated_games(key).aggregate(last=Max("order"))["last"] or 0
        Member.objects.filter(pk=key).update(last_order=last)
        rating.settle_member(member)
    rating.replay.schedule_replay()
