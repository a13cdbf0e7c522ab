import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.errors import RefusalError
from federation.core.states import StateMachine
from federation.register.models import Player
from federation.rulebook.models import RulebookVersion
from ratings.national.engine.records import DRAW, LOSS, WIN

RESULTS = {WIN: "1-0", DRAW: "1/2-1/2", LOSS: "0-1"}


class Member(models.Model):
    """This is a player on the ladder. A game changes only while both its members' rows are locked."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="ladder")
    chosen_start = models.SmallIntegerField(null=True)  # empty for someone who is here only through a merge
    chosen_at = models.DateTimeField(default=timezone.now)
    start = models.SmallIntegerField()  # of players merged into one, the first to be chosen
    rating = models.IntegerField()
    games = models.IntegerField(default=0)
    is_placed = models.BooleanField(default=False)
    last_order = models.BigIntegerField(default=0)
    last_opponent = models.BigIntegerField(null=True)
    red_lead = models.IntegerField(default=0)  # games as Red less games as Black

    class Meta:
        indexes = [models.Index(fields=["-rating", "player"], condition=models.Q(is_placed=True), name="ladder_board")]

    def __str__(self) -> str:
        return str(self.player)


def room_code() -> str:
    return secrets.token_hex(6)


class Room(models.Model):
    """This is a club night, which players reach by its secret code; or a playing site, which acts for them."""

    code = models.CharField(max_length=12, unique=True, default=room_code)
    name = models.CharField(_("Name of the room"), max_length=100)
    is_site = models.BooleanField(default=False)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    boards = models.PositiveSmallIntegerField(_("Boards"), null=True, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    matched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def desk_url(self) -> str:
        return reverse("room_desk", args=[self.pk])


class Game(StateMachine):
    class State(models.TextChoices):
        PLAYING = "playing", _("Being played")
        REPORTED = "reported", _("Awaiting confirmation")
        DISPUTED = "disputed", _("Disputed")
        RATED = "rated", _("Rated")
        VOID = "void", _("Voided")

    MOVES = {
        State.PLAYING: {State.REPORTED, State.RATED, State.VOID},
        State.REPORTED: {State.DISPUTED, State.RATED, State.VOID},
        State.DISPUTED: {State.RATED, State.VOID},
        State.RATED: {State.VOID},
    }

    OPEN = (State.PLAYING, State.REPORTED, State.DISPUTED)

    room = models.ForeignKey(Room, models.PROTECT, db_index=False, related_name="games")
    key = models.CharField(max_length=100, blank=True)  # a site's own name for the game
    board = models.PositiveSmallIntegerField(null=True)
    red = models.ForeignKey(Member, models.PROTECT, db_index=False, related_name="+")
    black = models.ForeignKey(Member, models.PROTECT, db_index=False, related_name="+")
    # The players who sat down. A merge moves `red` and `black`, and its undoing goes by these.
    red_seated = models.BigIntegerField()
    black_seated = models.BigIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    score = models.SmallIntegerField(null=True)  # Red's half points
    reported_by = models.BigIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    # Once it is rated
    order = models.BigIntegerField(null=True)  # microseconds, and always after both players' earlier games
    rulebook = models.ForeignKey(RulebookVersion, models.PROTECT, null=True, db_index=False, related_name="+")
    is_stale = models.BooleanField(default=False)  # an earlier game has changed, and it awaits the replay
    red_before = models.IntegerField(default=0)
    red_after = models.IntegerField(default=0)
    red_games = models.IntegerField(default=0)  # this one included
    black_before = models.IntegerField(default=0)
    black_after = models.IntegerField(default=0)
    black_games = models.IntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["red", "order"]),
            models.Index(fields=["black", "order"]),
            models.Index(fields=["room", "state", "id"]),
            models.Index(fields=["order"], condition=models.Q(is_stale=True), name="stale_ladder_games"),
        ]
        constraints = [models.UniqueConstraint(fields=["room", "key"], condition=~models.Q(key=""), name="game_once")]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def not_now(self) -> RefusalError:
        return RefusalError(_("That can't be done now. The game's state is: %s.") % self.get_state_display())

    @property
    def result(self) -> str | None:
        return None if self.score is None else RESULTS[self.score]


class Ticket(models.Model):
    """This is a member who waits or plays. Having at most one is what keeps anybody from being matched twice."""

    member = models.OneToOneField(Member, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    room = models.ForeignKey(Room, models.PROTECT, db_index=False, related_name="tickets")
    rating = models.IntegerField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["room", "game"])]
