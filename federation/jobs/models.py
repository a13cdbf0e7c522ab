from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from federation.core.states import StateMachine
from federation.jobs.signals import argument_translators

# By the first word of a job's kind.
JOB_NAMES = {
    "mail": _("Sending an e-mail"),
    "close": _("Working a list out"),
    "list": _("Making a list's files"),
    "inactivity": _("Warning inactive players"),
    "verify": _("Verifying the lists"),
    "preview": _("Working out a correction's effect"),
    "revise": _("Revising the lists"),
    "sections": _("Taking a step for all sections"),
    "promotions": _("Deciding promotions"),
    "duplicates": _("Looking for duplicate records"),
    "replay": _("Updating open or ladder ratings"),
    "print": _("Making a long PDF"),
    "erasure": _("Finishing an erasure"),
    "backup": _("Nightly backup"),
}


class Job(StateMachine):
    """This is work for a worker. The row is the truth; a broker message only says to look at it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    MOVES = {
        State.WAITING: {State.WAITING, State.RUNNING},
        State.RUNNING: {State.WAITING, State.RUNNING, State.DONE, State.FAILED},
        State.FAILED: {State.WAITING},
    }

    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=120)
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    progress = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    # When a waiting job may start, or a running one's lease ends.
    available_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["state", "available_at"]), models.Index(fields=["kind", "key"])]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "key"], condition=models.Q(state__in=["waiting", "running"]), name="one_open_job"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.key}"

    @property
    def name(self) -> str:
        return str(JOB_NAMES.get(self.kind.partition("-")[0], self.kind))

    @property
    def is_open(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)


class ScheduledRun(models.Model):
    """This is the one row that tells when the schedule last ran."""

    at = models.DateTimeField()
    failed_steps = models.JSONField(default=list)


class Notice(models.Model):
    """This is a message to one person: shown on the desk, and mailed by a job when mail is set up."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    message = models.TextField()  # in English, translated when shown
    arguments = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    link = models.CharField(max_length=200)
    once_key = models.CharField(max_length=120, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["user", "once_key"], condition=~models.Q(once_key=""), name="notice_once")
        ]

    def __str__(self) -> str:
        arguments = dict(self.arguments)
        for translate in argument_translators.all():
            arguments |= translate(arguments)
        return gettext(self.message) % arguments
