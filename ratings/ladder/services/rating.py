"""These functions rate a game and replay what follows a change.

Each game is replayed under its own two members' locks, so play goes on meanwhile.
"""

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from federation.jobs.replay import Replay
from federation.rulebook.rules import Rulebook
from ratings.ladder import queries
from ratings.ladder import rules as ladder_rules
from ratings.ladder.models import Game, Member
from ratings.ladder.rules import Rung
from ratings.pools.queries.players import rulebook_on

FIGURES = ("red_before", "red_after", "red_games", "black_before", "black_after", "black_games")
# A site's game locks and moves its members by hand-written SQL: the ORM's would take a fifth of the request's time.
MEMBERS = Member._meta.db_table


def lock_members(*keys: int) -> dict[int, Member]:
    """It always locks them in the order of their keys, so that two transactions can't wait for each other."""
    if not keys:
        return {}
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    sql = f"SELECT * FROM {MEMBERS} WHERE player_id IN ({', '.join(['%s'] * len(keys))}) ORDER BY player_id {lock}"
    return {each.pk: each for each in Member.objects.raw(sql, keys)}


def lock_game(game: Game) -> tuple[Member, Member]:
    """It locks its members and reads it again. A merge may have moved it to other members meanwhile."""
    while True:
        members = lock_members(game.red_id, game.black_id)
        game.refresh_from_db()
        if {game.red_id, game.black_id} == members.keys():
            return members[game.red_id], members[game.black_id]


def _work_out(game: Game, red: Rung, black: Rung, rules: Rulebook) -> tuple[Rung, Rung]:
    assert game.score is not None
    after = ladder_rules.rate_game(red, black, game.score, rules)
    game.red_before, game.black_before = red.rating, black.rating
    (game.red_after, game.red_games), (game.black_after, game.black_games) = after
    return after


def _move(member: int, rung: Rung, rules: Rulebook, **fields: int) -> None:
    fields |= {"rating": rung.rating, "games": rung.games, "is_placed": ladder_rules.is_placed(rung.games, rules)}
    columns = ", ".join(f"{name} = %s" for name in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {MEMBERS} SET {columns} WHERE player_id = %s", [*fields.values(), member])


def rate(game: Game, red: Member, black: Member, score: int) -> None:
    """The members are locked."""
    game.rulebook = rulebook_on()
    game.move_to(Game.State.RATED)
    game.score, rules = score, game.rulebook.rules
    game.order = max(int(timezone.now().timestamp() * 1e6), red.last_order + 1, black.last_order + 1)
    after = _work_out(game, Rung(red.rating, red.games), Rung(black.rating, black.games), rules)
    game.save()
    for member, opponent, rung, lead in ((red, black, after[0], 1), (black, red, after[1], -1)):
        _move(member.pk, rung, rules, last_order=game.order, last_opponent=opponent.pk, red_lead=member.red_lead + lead)


def _rung_after(member: Member, game: Game | None) -> Rung:
    if game is None:
        return Rung(member.start, 0)
    own, _theirs = queries.own_first(game, member.pk)
    return Rung(own.after, own.games)


def _earlier(game: Game) -> Q:
    return Q(order__lt=game.order) | Q(order=game.order, pk__lt=game.pk)


def settle_member(member: Member) -> None:
    """It sets a locked member's figures from the last game."""
    _move(member.pk, _rung_after(member, queries.rated_games(member.pk).first()), rulebook_on().rules)


def pass_on(game: Game, member: Member) -> None:
    """It runs after a change to a rated game."""
    if following := queries.rated_games(member.pk).exclude(_earlier(game)).exclude(pk=game.pk).last():
        Game.objects.filter(pk=following.pk).update(is_stale=True)
    else:
        settle_member(member)


def _rate_again(game: Game) -> None:
    members = lock_game(game)
    old = [getattr(game, name) for name in FIGURES]
    if game.state == Game.State.RATED and game.rulebook:
        red, black = (_rung_after(m, queries.rated_games(m.pk).filter(_earlier(game)).first()) for m in members)
        _work_out(game, red, black, game.rulebook.rules)
    game.is_stale = False
    game.save(update_fields=[*FIGURES, "is_stale"])
    if old != [getattr(game, name) for name in FIGURES]:
        for member in members:
            pass_on(game, member)


# Start it outside any transaction: holding many members' locks at once could block a game for ever.
replay = Replay("replay-ladder", Game.objects.filter(is_stale=True).order_by("order", "pk"), _rate_again, at_once=50)
