"""A result comes from the two players, from the organiser, or from a playing site."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.discipline.services import refuse_banned
from federation.jobs.notices import notify
from federation.register.models import Player
from ratings.ladder.models import Game, Member, Room, Ticket
from ratings.ladder.services import rating, rooms
from ratings.ladder.services.members import no_start, refuse_if_closed
from ratings.pools.queries import players

State = Game.State


def _finish(actor: User, game: Game, members: tuple[Member, Member], score: int, reason: str = "") -> None:
    if game.pk:
        Ticket.objects.filter(game=game).delete()
    rating.rate(game, *members, score)
    audit.record(actor, gettext_noop("Rated a ladder game"), game, reason, result=game.result)


def _seated(actor: User, game: Game, named: Player | None) -> int:
    """Both players may belong to one account, which must then name the one who acts."""
    own = [each.pk for each in players.players_of(actor) if named in (None, each)]
    seated = [key for key in own if key in (game.red_id, game.black_id)]
    if game.room.is_site or len(seated) != 1:
        raise PermissionDenied
    return seated[0]


@transaction.atomic
def report(actor: User, game: Game, score: int, named: Player | None = None) -> None:
    """The same result from both players rates the game, and two different ones dispute it.

    A dispute stands until the organiser settles it, or the second player accepts what the first has entered.
    """
    members = rating.lock_game(game)
    player = _seated(actor, game, named)
    if game.state == State.RATED and game.score == score:
        return
    if game.state not in Game.OPEN:
        raise game.not_now()
    if game.state == State.PLAYING or game.reported_by == player:
        if game.state == State.PLAYING:
            game.move_to(State.REPORTED)
        game.score, game.reported_by = score, player
        game.save()
        audit.record(actor, gettext_noop("Entered a ladder result"), game, result=game.result)
    elif game.score == score:
        _finish(actor, game, members, score)
    else:
        dispute(actor, game, named)


@transaction.atomic
def dispute(actor: User, game: Game, named: Player | None = None) -> None:
    rating.lock_game(game)
    if _seated(actor, game, named) == game.reported_by or game.state not in (State.REPORTED, State.DISPUTED):
        raise game.not_now()
    if game.state == State.DISPUTED:
        return
    game.move_to(State.DISPUTED)
    game.save()
    audit.record(actor, gettext_noop("Disputed a ladder result"), game)
    message = gettext_noop("The result on board %(board)s of %(room)s is disputed.")
    room = game.room
    notify([room.organiser], message, room.desk_url, once_key=f"dispute:{game.pk}", board=game.board, room=room.name)


def settle(actor: User, game: Game, score: int | None, reason: str = "") -> None:
    """The organiser gives a game its result, or with None voids it. If it was rated, what follows is replayed."""
    if not rooms.runs(actor, game.room):
        raise PermissionDenied
    if game.room.is_site and game.room.organiser_id == actor.pk:
        refuse_if_closed(game.room)
    with transaction.atomic():
        members, own = rating.lock_game(game), {each.pk for each in players.players_of(actor)}
        was_rated = game.state == State.RATED
        if (game.state, game.score) == (State.RATED, score) or (game.state, score) == (State.VOID, None):
            return
        if game.state == State.VOID:
            raise game.not_now()
        if own & {game.red_id, game.black_id} and (score is not None or game.state != State.PLAYING):
            raise RefusalError(_("Nobody settles their own game. Ask the rating officer."))
        if was_rated and not reason.strip():
            raise RefusalError(_("Give a reason."))
        if score is None:
            game.move_to(State.VOID)
            audit.save(actor, gettext_noop("Voided a ladder game"), game, ["state"], reason)
            Ticket.objects.filter(game=game).delete()
            for member in members if was_rated else ():
                rating.pass_on(game, member)
        elif was_rated:
            game.score, game.is_stale = score, True
            audit.save(actor, gettext_noop("Corrected a ladder result"), game, ["result"], reason)
        else:
            _finish(actor, game, members, score, reason)
    if was_rated:
        rating.replay.start()


def _repeats(game: Game, score: int) -> bool:
    if game.state == State.VOID:
        raise game.not_now()
    if game.state == State.RATED and game.score != score:
        raise RefusalError(_("This game already has the result %s.") % game.result)
    return game.state == State.RATED


def _require_site(actor: User, room: Room) -> None:
    if not (room.is_site and (room.organiser_id == actor.pk or actor.is_operator)):
        raise PermissionDenied
    refuse_if_closed(room)


@transaction.atomic
def post_result(actor: User, room: Room, game: Game, score: int) -> bool:
    """It is for a game that the queue paired. Returns whether this repeats an earlier post."""
    _require_site(actor, room)
    members = rating.lock_game(game)
    if not (repeated := _repeats(game, score)):
        _finish(actor, game, members, score)
    return repeated


def post_game(actor: User, room: Room, key: str, red: Player, black: Player, score: int) -> tuple[Game, bool]:
    """It is for a game that the site paired itself, and names by `key`. Also returns whether this repeats an
    earlier post."""
    _require_site(actor, room)
    if red == black:
        raise RefusalError(_("A player can't play against themselves."))
    game = Game(room=room, key=key, red_id=red.pk, black_id=black.pk, red_seated=red.pk, black_seated=black.pk)
    with suppress(IntegrityError), transaction.atomic():  # a repeat breaks the constraint on the key
        members = rating.lock_members(red.pk, black.pk)
        for player in (red, black):
            if player.pk not in members:
                raise no_start(player)
        if not room.games.filter(key=key).exists():
            refuse_banned(red, black)
        _finish(actor, game, (members[red.pk], members[black.pk]), score)
        return game, False
    game = Game.objects.exclude(key="").get(room=room, key=key)
    if (game.red_id, game.black_id) != (red.pk, black.pk):
        raise RefusalError(_("Another game already has this key."))
    return game, _repeats(game, score)
