import secrets

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.core.states import StateMachine
from federation.register.models import Player
from ratings.national.models import Revision
from tournaments.events.models import Event

USER = settings.AUTH_USER_MODEL


class Correction(StateMachine):
    """This is a change to an input. It is tried first, and changes nothing until it is committed."""

    class Kind(models.TextChoices):
        REPORT = "report", _("Corrected or late report")
        VOID = "void", _("Voiding of an event")
        SEX = "sex", _("Correction of a player's sex")
        AWARD = "award", _("Correction of a title's award")
        OPENING = "opening", _("Correction of the opening list")
        MERGE = "merge", _("Merge of two records")
        UNMERGE = "unmerge", _("Undoing of a merge")
        RULEBOOK = "rulebook", _("New version of the rulebook")

    class State(models.TextChoices):
        PREVIEWING = "previewing", _("Working out the effect")
        READY = "ready", _("Awaiting a decision")
        BLOCKED = "blocked", _("Can't be made")
        DROPPED = "dropped", pgettext_lazy("of a correction", "Dropped")
        COMMITTED = "committed", _("Revising the lists")
        UNSIGNED = "unsigned", _("The lists await a sign-off")
        DONE = "done", pgettext_lazy("of a correction", "Done")

    MOVES = {
        State.PREVIEWING: {State.PREVIEWING, State.READY, State.BLOCKED, State.DROPPED},
        State.READY: {State.PREVIEWING, State.COMMITTED, State.DROPPED},
        State.BLOCKED: {State.PREVIEWING, State.DROPPED},
        State.COMMITTED: {State.UNSIGNED, State.DONE},
        State.UNSIGNED: {State.DONE},
    }

    UNCOMMITTED = (State.PREVIEWING, State.READY, State.BLOCKED)
    OPEN = (*UNCOMMITTED, State.COMMITTED, State.UNSIGNED)

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEWING, db_index=True)
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="corrections")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    arguments = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.TextField()
    proposed_by = models.ForeignKey(USER, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField(default=timezone.now)

    previews = models.PositiveIntegerField(default=1)  # counts them, so that a commit is of what was seen
    checksum = models.CharField(max_length=64, blank=True)  # of the lists' inputs, when it was previewed
    problem = models.TextField(blank=True)
    gained = models.JSONField(default=list)  # extensions.Holding
    lost = models.JSONField(default=list)
    includes_earlier = models.BooleanField(default=False)  # other changes were already awaiting a revision
    is_hypothetical = models.BooleanField(default=False)  # a rulebook, tried on a list that it won't govern

    committed_by = models.ForeignKey(USER, models.PROTECT, null=True, related_name="+")
    committed_at = models.DateTimeField(null=True)
    revisions = models.ManyToManyField(Revision, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return " · ".join(map(str, filter(None, [self.get_kind_display(), self.event or self.player])))

    def get_absolute_url(self) -> str:
        return reverse("correction", args=[self.pk])

    @property
    def players(self) -> set[int]:
        return set(filter(None, [self.player_id, self.arguments.get("duplicate")]))

    @property
    def tone(self) -> str:
        return {"ready": "applied", "unsigned": "applied", "blocked": "refused", "done": "approved"}.get(self.state, "")


class Comparison(models.Model):
    """It says how a published revision differs from the next one, or from what a correction would make of it."""

    before = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    after = models.OneToOneField(Revision, models.PROTECT, null=True, related_name="comparison")
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="comparisons")
    causes = models.JSONField(default=list)  # causes.Cause
    moved = models.PositiveIntegerField()
    joined = models.PositiveIntegerField(default=0)  # of those, who join the public list, and who leave it
    left = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64)  # of the moves

    class Meta:
        ordering = ["before__list_name", "pk"]


class Move(models.Model):
    """This is a rating that differs, or a player who joins or leaves the public list. Written in bulk."""

    comparison = models.ForeignKey(
        Comparison, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="moves"
    )
    position = models.IntegerField()  # from 0, the largest move first
    # In a preview, a newcomer's key is of no row.
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    public_id = models.TextField()
    name = models.TextField()
    unit = models.TextField()
    before = models.SmallIntegerField(null=True)
    after = models.SmallIntegerField(null=True)
    listing = models.SmallIntegerField(default=0, db_default=0)  # 1 for joining the public list, -1 for leaving it

    class Meta:
        indexes = [models.Index(fields=["comparison", "position"]), models.Index(fields=["player"])]

    @property
    def change(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Complaint(StateMachine):
    """This is a mistake that someone has reported. Whoever holds its token can follow it."""

    class State(models.TextChoices):
        NEW = "new", pgettext_lazy("of a complaint", "Received")
        TAKEN_UP = "taken-up", _("Being looked into")
        CORRECTED = "corrected", pgettext_lazy("of a complaint", "Corrected")
        UNFOUNDED = "unfounded", _("Closed without a change")

    # Staff can reopen a complaint, or close it another way.
    MOVES = dict.fromkeys(State, (State.TAKEN_UP, State.CORRECTED, State.UNFOUNDED))
    OPEN = (State.NEW, State.TAKEN_UP)

    token = models.CharField(max_length=32, unique=True, default=new_token)
    state = models.CharField(max_length=10, choices=State, default=State.NEW, db_index=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="complaints")
    round = models.PositiveSmallIntegerField(null=True)
    text = models.TextField()
    contact = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    correction = models.ForeignKey(Correction, models.PROTECT, null=True, related_name="complaints")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return " · ".join(map(str, filter(None, [self.player, self.event])))

    def get_absolute_url(self) -> str:
        return reverse("complaint", args=[self.pk])

    @property
    def private_url(self) -> str:
        return reverse("complaint_status", args=[self.token])

    @property
    def tone(self) -> str:
        return {"new": "applied", "taken-up": "submitted", "corrected": "approved"}.get(self.state, "")


class Reply(models.Model):
    complaint = models.ForeignKey(Complaint, models.PROTECT, related_name="replies")
    author = models.ForeignKey(USER, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]


class Merge(models.Model):
    """It says what a merge moved, so that it can be undone."""

    duplicate = models.ForeignKey(Player, models.PROTECT, related_name="+")
    kept = models.ForeignKey(Player, models.PROTECT, related_name="+")
    events = models.ManyToManyField(Event, related_name="+")
    moved = models.JSONField(default=list)  # model, field and keys of the rows that went to the kept record
    set_aside = models.JSONField(default=list)  # of a title that both held, the award that stays with the alias
    former_identity = models.BigIntegerField(null=True)  # the one that it added
    standings = models.JSONField(default=list)  # player, before and after: the opening rows that it amended
    reason = models.TextField(blank=True, default="")  # public, in the notices of the revised lists
    undoing_reason = models.TextField(blank=True, default="")
    merged_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["duplicate"], condition=models.Q(undone_at=None), name="merged_once")
        ]

    def __str__(self) -> str:
        return f"{self.duplicate} {self.duplicate.public_id} → {self.kept} {self.kept.public_id}"


class Duplicate(models.Model):
    """This is two records that may be one person. The first is the older."""

    first = models.ForeignKey(Player, models.CASCADE, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")
    score = models.FloatField()
    evidence = models.JSONField()
    namesakes = models.PositiveIntegerField()
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-score", "pk"]
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="duplicate_once")]

    def __str__(self) -> str:
        return f"{self.first} {self.first.public_id} · {self.second} {self.second.public_id}"


class Verification(models.Model):
    """This is one run of `verify` as a job."""

    finished_at = models.DateTimeField(default=timezone.now)
    checked = models.PositiveIntegerField()
    faults = models.JSONField()  # revision, and what is wrong with it in English
    passed = models.JSONField(default=list)  # each sound revision's key and digest, the longest unchecked first

    class Meta:
        ordering = ["-pk"]


class Checksum(models.Model):
    """This is the digest of something public that can't be recomputed, taken when it was made."""

    kind = models.CharField(max_length=20)
    key = models.BigIntegerField()
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="sealed_once")]
