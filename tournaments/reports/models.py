from django.conf import settings
from django.db import models

from federation.register.models import Player, Unit
from tournaments.events.models import Event, Report


class NationalEntrants(models.Manager["Entrant"]):
    def get_queryset(self) -> models.QuerySet["Entrant"]:
        return super().get_queryset().filter(is_open=False)


class Entrant(models.Model):
    """This is a row of an approved report, tied to the register."""

    report = models.ForeignKey(Report, models.PROTECT, related_name="entrants")
    no = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")  # at that event
    rank = models.PositiveIntegerField(null=True)
    rank_is_stated = models.BooleanField()
    team_rank = models.PositiveIntegerField(null=True)  # only where the report states it
    games = models.PositiveSmallIntegerField()  # over the board
    is_open = models.BooleanField(default=False)
    alias = models.CharField(max_length=30, blank=True)  # in a pseudonymous event

    objects = NationalEntrants()  # also behind `report.entrants` and `player.entries`
    of_every_pool = models.Manager["Entrant"]()

    class Meta:
        ordering = ["no"]
        constraints = [models.UniqueConstraint(fields=["report", "player"], name="entrant_once")]


class Upload(models.Model):
    """This is a file as it was received."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="uploads")
    file = models.FileField(upload_to="reports/%Y", max_length=200)
    filename = models.TextField()
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(auto_now_add=True)
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="uploads")  # the one that it filled
    findings = models.JSONField(default=list)  # the reader's
    replaced = models.JSONField(null=True)  # the draft's content before, which can be brought back
    is_undone = models.BooleanField(default=False)  # then `replaced` holds the draft that the undoing set aside

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.filename


class Comment(models.Model):
    report = models.ForeignKey(Report, models.PROTECT, related_name="comments")
    row = models.PositiveIntegerField(null=True)
    player = models.CharField(max_length=100, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
