"""A room's row lock serialises its matching."""

from datetime import timedelta
from itertools import count

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.discipline.queries import banned_players
from federation.discipline.services import refuse_banned
from federation.jobs import services as jobs
from federation.register.models import Player
from federation.site.permissions import Can, can, operator, require
from ratings.ladder import rules as ladder_rules
from ratings.ladder.models import Game, Member, Room, Ticket
from ratings.ladder.services.members import no_start, refuse_if_closed, require_agency
from ratings.pools.queries.players import rulebook_on

BETWEEN_MATCHINGS = timedelta(seconds=1)
SIGN_OF_LIFE = timedelta(seconds=30)
GONE_AFTER = timedelta(minutes=10)
LONGEST_NIGHT = timedelta(hours=12)


def runs(user: User, room: Room) -> bool:
    own = room.organiser_id == user.pk and (room.is_site or can(user, Can.ORGANISE))
    return own or can(user, Can.REVIEW_REPORTS)


def _lock(room: Room) -> None:
    room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))


@transaction.atomic
def open_room(actor: User, room: Room) -> Room:
    """A playing site may act for any player, so only staff admit one."""
    require(actor, Can.REVIEW_REPORTS if room.is_site else Can.ORGANISE)
    if not room.is_site:
        room.organiser = actor
    audit.save(actor, gettext_noop("Opened a ladder room"), room, ["name", "is_site", "organiser", "boards"])
    return room


@transaction.atomic
def close_room(actor: User, room: Room) -> None:
    """Its players are free to play elsewhere. Unfinished games can still get their results."""
    if not runs(actor, room):
        raise PermissionDenied
    _lock(room)
    room.closed_at = room.closed_at or timezone.now()
    audit.save(actor, gettext_noop("Closed a ladder room"), room, ["closed_at"])
    room.tickets.all().delete()


@transaction.atomic
def join(actor: User, room: Room, player: Player) -> None:
    """Joining again changes nothing. A wait in another room ends."""
    require_agency(actor, player, room)
    _lock(room)
    refuse_if_closed(room)
    refuse_banned(player)
    member = Member.objects.filter(pk=player.pk).first()
    if member is None:
        raise no_start(player)
    Ticket.objects.filter(member=member, game=None).exclude(room=room).delete()
    ticket, _new = Ticket.objects.get_or_create(member=member, defaults={"room": room, "rating": member.rating})
    if ticket.room_id != room.pk:
        raise RefusalError(_("%s has an unfinished game in another room.") % player.public_id)
    _match(room)


@transaction.atomic
def leave(actor: User, room: Room, player: Player) -> None:
    require_agency(actor, player, room)
    _lock(room)
    room.tickets.filter(member=player.pk, game=None).delete()
    if room.tickets.filter(member=player.pk).exists():
        raise RefusalError(_("An opponent has been found already."))


def poll(room: Room, player: Player) -> Ticket | None:
    """It says where a player stands. The gaps widen with time alone, so asking also runs the matching."""
    own, now = room.tickets.filter(member=player.pk).select_related("game"), timezone.now()
    ticket = own.first()
    if ticket is None or ticket.game:
        return ticket
    if now - ticket.seen_at > SIGN_OF_LIFE:
        own.update(seen_at=now)
    return own.first() if match_if_due(room) else ticket


def match_if_due(room: Room) -> bool:
    if timezone.now() - room.matched_at < BETWEEN_MATCHINGS:
        return False
    with transaction.atomic():
        _lock(room)
        if timezone.now() - room.matched_at >= BETWEEN_MATCHINGS:
            _match(room)
    return True


def _match(room: Room) -> None:
    now = room.matched_at = timezone.now()
    room.save(update_fields=["matched_at"])
    # A ticket that another room has locked is leaving this one.
    waiting = room.tickets.filter(game=None, seen_at__gte=now - GONE_AFTER).select_related("member")
    tickets = {each.pk: each for each in waiting.select_for_update(skip_locked=True, of=["self"])}
    if len(tickets) >= 2:
        # Whoever was banned while waiting leaves the queue, and is told why on joining again.
        banned = banned_players(timezone.localdate(), timezone.localdate())
        for key in tickets.keys() & banned.keys():
            tickets.pop(key).delete()
    if len(tickets) < 2:
        return
    rules = rulebook_on().rules
    queue = [
        ladder_rules.Waiting(key, each.rating, (now - each.since).total_seconds(), each.member.last_opponent)
        for key, each in tickets.items()
    ]
    # Everyone's rating matters only past the normal gap. Before that, it is enough to know that two aren't alone.
    ratings = room.tickets.values_list("rating", flat=True)
    is_wide = ladder_rules.widened_gap(max(each.seconds for each in queue), rules) > rules.ladder_normal_gap
    pairs = ladder_rules.match(queue, sorted(ratings if is_wide else ratings[:3]), rules)

    open_games = room.games.filter(state__in=Game.OPEN)
    in_use = set(open_games.values_list("board", flat=True)) if pairs and not room.is_site else set()
    free_boards = (board for board in count(1) if board not in in_use)
    for pair in pairs:
        board = None if room.is_site else next(free_boards)
        if board and room.boards and board > room.boards:
            return
        # Red goes to whoever has had it less, else to the longer wait.
        red, black = sorted((each.player for each in pair), key=lambda key: tickets[key].member.red_lead)
        game = room.games.create(board=board, red_id=red, black_id=black, red_seated=red, black_seated=black)
        Ticket.objects.filter(member__in=[red, black]).update(game=game)


@jobs.schedule.register()
def tidy() -> None:
    """It closes forgotten club nights, frees players who have gone, and matches where nobody is asking."""
    now = timezone.now()
    for room in Room.objects.filter(is_site=False, closed_at=None, opened_at__lt=now - LONGEST_NIGHT):
        close_room(operator(), room)
    Ticket.objects.filter(Q(game=None, seen_at__lt=now - GONE_AFTER) | Q(since__lt=now - LONGEST_NIGHT)).delete()
    for room in Room.objects.filter(pk__in=Ticket.objects.filter(game=None).values("room")):
        match_if_due(room)
