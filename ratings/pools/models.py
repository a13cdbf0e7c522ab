from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.register.models import Player, Title
from federation.rulebook.models import RulebookVersion
from ratings.national.models import Result
from ratings.pools.rules import Pool

POOLS = {Pool.STANDARD.value: _("Standard"), Pool.RAPID.value: _("Rapid"), Pool.BLITZ.value: _("Blitz")}


class Profile(models.Model):
    """It says what the open ratings know of a player. It is made when first needed, from the register."""

    class Source(models.TextChoices):
        """These are the sources of the first verification, in the order in which they count when two players are
        merged."""

        REGISTER = "1-register"
        CERTIFICATE = "2-certificate"
        NONE = "3-none"  # added from a report or by hand, and not verified yet

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="profile")
    source = models.CharField(max_length=15, choices=Source, default=Source.REGISTER)
    start = models.SmallIntegerField(null=True)  # empty with no grade, where the age at the first event decides
    # A copy of the register's highest title, by which the leaderboards filter. No rule reads it.
    grade = models.ForeignKey(Title, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.player)


class PoolEvent(models.Model):
    """This is a current result, with its place in its pool."""

    result = models.OneToOneField(Result, models.PROTECT, primary_key=True, related_name="+")
    code = models.CharField(max_length=32, unique=True)
    order = models.TextField()  # engine.order_of
    rulebook = models.ForeignKey(RulebookVersion, models.PROTECT, related_name="+")  # as at its approval
    is_public = models.BooleanField()
    is_stale = models.BooleanField(default=False)  # something before it has changed, and it awaits the replay

    class Meta:
        indexes = [models.Index(fields=["order"], condition=models.Q(is_stale=True), name="stale_pool_events")]


class Step(models.Model):
    """This is an engine.Outcome: one player in one event. A replay writes it again."""

    event = models.ForeignKey(PoolEvent, models.DO_NOTHING, db_constraint=False, related_name="steps")
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    pool = models.CharField(max_length=20)
    order = models.TextField()
    is_first = models.BooleanField()  # the player's first in this pool
    before = models.IntegerField()
    after = models.IntegerField()
    peak = models.IntegerField()
    k = models.SmallIntegerField()
    games = models.SmallIntegerField()
    score = models.SmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "pool", "order"])]

    @property
    def change(self) -> int:
        return self.after - self.before


class Rating(models.Model):
    """It says where a player's last step in a pool ended."""

    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    pool = models.CharField(max_length=20, choices=POOLS)
    rating = models.IntegerField()
    peak = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating_a_pool")]
        indexes = [models.Index(fields=["pool", "-rating", "player"], name="pool_leaderboard")]
