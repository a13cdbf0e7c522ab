from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.fields import KeyField
from federation.core.periods import Period
from federation.core.states import StateMachine
from federation.register.models import Player, Sex
from federation.rulebook.models import RulebookVersion
from ratings.national.engine.records import EventResult, System
from ratings.national.fields import GamesField

LISTED, TITLED = models.Q(listed=True), ~models.Q(title="")


class NationalResults(models.Manager["Result"]):
    def get_queryset(self) -> models.QuerySet["Result"]:
        return super().get_queryset().filter(pool="")


class Result(models.Model):
    """This is one approved version of an event's results. Only `is_current` ever changes."""

    pool = models.CharField(max_length=20, blank=True, default="")  # empty for a national event
    code = models.CharField(max_length=32)
    version = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    first_day = models.DateField()
    last_day = models.DateField()
    system = models.CharField(max_length=20)
    games: Any = GamesField()  # engine.records.PlayedGame, between players' keys
    ranked_first = models.JSONField()
    unplayed = models.JSONField(default=list)  # player, round, and bye, forfeit or playoff: only to explain
    digest = models.CharField(max_length=64)
    is_current = models.BooleanField(default=True)

    objects = NationalResults()  # so that an open event reaches no list by oversight
    of_every_pool = models.Manager["Result"]()

    class Meta:
        indexes = [models.Index(fields=["pool", "last_day"])]
        constraints = [
            models.UniqueConstraint(fields=["code", "version"], name="result_version_once"),
            models.UniqueConstraint(fields=["code"], condition=models.Q(is_current=True), name="one_current_result"),
        ]

    @property
    def event(self) -> EventResult:
        games = tuple(self.games)
        return EventResult(
            self.code, self.first_day, self.last_day, System(self.system), games, frozenset(self.ranked_first)
        )


class Participation(models.Model):
    """It finds a player's national results."""

    result = models.ForeignKey(Result, models.DO_NOTHING, db_constraint=False, related_name="participations")
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, related_name="participations")


def _result_keys(inputs: dict[str, Any]) -> set[int]:
    return {key for key, _digest in inputs.get("results", ())}


class Revision(StateMachine):
    """This is a full copy of a list, with everything that it was worked out from. Published ones never change."""

    class State(models.TextChoices):
        BUILDING = "building", _("Being written")
        DRAFT = "draft", _("Draft")
        SIGNED = "signed", _("Signed off")
        PUBLISHED = "published", _("Published")
        DISCARDED = "discarded", _("Discarded")

    MOVES = {
        State.BUILDING: {State.DRAFT, State.PUBLISHED, State.DISCARDED},
        State.DRAFT: {State.SIGNED, State.DISCARDED},
        State.SIGNED: {State.DRAFT, State.PUBLISHED, State.DISCARDED},
        State.PUBLISHED: {State.DISCARDED},  # only an opening list can be withdrawn
    }

    list_name = models.CharField(max_length=7)
    number = models.PositiveIntegerField(null=True)  # given at publication
    state = models.CharField(max_length=10, choices=State, default=State.BUILDING)
    is_current = models.BooleanField(default=False)  # the list's latest published revision

    opening = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # empty for an imported list
    rulebook = models.ForeignKey(RulebookVersion, models.PROTECT, related_name="+")
    inputs = models.JSONField(default=dict)
    input_digest = models.CharField(max_length=64)
    content_digest = models.CharField(max_length=64)
    rated = models.PositiveIntegerField(default=0)  # counts of its rows
    listed = models.PositiveIntegerField(default=0)
    # Later inputs that were found to give the same content, and so call for no revision.
    equivalent_inputs = models.JSONField(default=list)
    # How the latest of those differ from `inputs`, and when that was found. See `accept_inputs`.
    input_changes = models.JSONField(default=dict)
    inputs_accepted_at = models.DateTimeField(null=True)

    created_at = models.DateTimeField(auto_now_add=True)
    signed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    signed_at = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["list_name", "number"]
        constraints = [
            models.UniqueConstraint(fields=["list_name", "number"], name="revision_number_once"),
            models.UniqueConstraint(fields=["list_name"], condition=models.Q(is_current=True), name="one_current"),
            models.UniqueConstraint(
                fields=["list_name"], condition=models.Q(state__in=["draft", "signed"]), name="one_pending"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.list_name} #{self.number}" if self.number else self.list_name

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.list_name])

    @property
    def period(self) -> Period:
        return Period.named(self.list_name)

    def accept_inputs(self, inputs: dict[str, Any], digest: str) -> None:
        """From now on the revision also stands for these inputs, which give the same rows. The caller saves it."""
        if digest not in (self.input_digest, *self.equivalent_inputs):
            self.equivalent_inputs.append(digest)
        changes = {name: value for name, value in inputs.items() if value != self.inputs.get(name)}
        if "results" in changes:
            changes["results"] = sorted(_result_keys(inputs) ^ _result_keys(self.inputs))
        if changes != self.input_changes:
            self.input_changes, self.inputs_accepted_at = changes, timezone.now()

    def latest_input(self, name: str) -> Any:
        """It includes the corrections that moved nothing on this list. The results are a set of primary keys."""
        if name == "results":
            return _result_keys(self.inputs) ^ set(self.input_changes.get(name, ()))
        return self.input_changes.get(name, self.inputs.get(name))

    @property
    def inputs_as_of(self) -> datetime:
        return self.inputs_accepted_at or self.created_at


class BulkRow(models.Model):
    """It is written in bulk, so with no foreign-key constraints and only the indexes that pages need."""

    revision = models.ForeignKey(Revision, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")

    class Meta:
        abstract = True


class ListEntry(BulkRow):
    """This is a player on a revision. Unrated players have a row when they played, or have a peak to remember."""

    public_id = models.TextField()
    name = models.TextField()
    sex = KeyField(choices=Sex)
    unit = KeyField()
    title = KeyField()  # its code
    rating = models.SmallIntegerField(null=True)
    peak = models.SmallIntegerField(null=True)
    total_events = models.IntegerField(null=True)
    total_games = models.IntegerField(null=True)
    idle = models.SmallIntegerField()
    change = models.SmallIntegerField(null=True)
    games = models.SmallIntegerField()
    rank = models.IntegerField(null=True)
    position = models.IntegerField(null=True)  # unlike the rank, never shared
    listed = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["revision", "player"]),
            models.Index(fields=["revision", "sex", "position"], condition=LISTED, name="entry_by_position"),
            models.Index(fields=["revision", "unit", "sex", "position"], condition=LISTED, name="entry_by_unit"),
            models.Index(
                fields=["revision", "title", "sex", "position"], condition=LISTED & TITLED, name="entry_by_title"
            ),
        ]


class LedgerLine(BulkRow):
    """This is an engine.records.Line. A player's lines apply in the order of their keys."""

    kind = models.CharField(max_length=12)
    change = models.IntegerField()
    source = models.TextField()
    games = models.SmallIntegerField(null=True)
    score = models.SmallIntegerField(null=True)
    average = models.SmallIntegerField(null=True)
    expected = models.IntegerField(null=True)
    k = models.SmallIntegerField(null=True)
    field = models.SmallIntegerField(null=True)
    protected = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["revision", "player"])]


class Highlights(models.Model):
    """It says whom a revision's summary shows. They are chosen as it is written, so that the page reads only
    their rows."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="highlights")
    players = models.JSONField()  # their keys, for the gains, the losses and each kind of line but an event's
    counts = models.JSONField()  # of the lines of those kinds


class ListFile(models.Model):
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="files")
    extension = models.CharField(max_length=4)
    language = models.CharField(max_length=10, blank=True)
    file = models.FileField(upload_to="lists", max_length=200)
    sha256 = models.CharField(max_length=64)

    class Meta:
        ordering = ["extension"]
        constraints = [models.UniqueConstraint(fields=["revision", "extension", "language"], name="list_file_once")]


class LastGame(models.Model):
    """This is the day from which the opening list counts a player's idle periods, whatever that list is named.

    A rated player whose file gave no day has no row, and counts as active. An empty day must be asked for.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    day = models.DateField(null=True)
