"""A title event is announced, and norms are earned in it."""

from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from federation.register.models import Player, Title
from federation.site.dated_tables.models import DatedTable
from titles.rules.applications import Evidence
from titles.rules.norms import Measure
from titles.rules.standards import Member, Rates, Standard, percent
from tournaments.events.models import Event, Report

STANDARDS_JSON = TypeAdapter(dict[str, Standard])
MEASURE_JSON = TypeAdapter(Measure)

RATES_JSON = TypeAdapter(Rates)


@dataclass(frozen=True)
class Listed(Member):
    """This is a line of an entry list."""

    name: str
    id: str
    unit: str


ENTRIES_JSON = TypeAdapter(list[Listed])


class RateTable(DatedTable):
    """An event keeps the version under which it was announced, or else first approved."""

    data = models.JSONField(default=dict)  # empty: the rates follow from the rulebook
    file = models.FileField(upload_to="rates/%Y", max_length=200, blank=True)  # only where an earlier release kept it

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        if self.rates.flat:
            return gettext("One flat rate: %s") % percent(self.rates.flat)
        return gettext("An imported table") if self.rates.table else gettext("From the rulebook's target ratings")

    @cached_property
    def rates(self) -> Rates:
        return RATES_JSON.validate_python(self.data)

    @property
    def content(self) -> object:
        return self.rates


class Announcement(models.Model):
    """A row is never edited. Until the event begins, a later one can replace it."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="announcements")
    number = models.PositiveIntegerField()
    level = models.CharField(max_length=20, choices=Event.TitleLevel)
    announced_on = models.DateField()
    announced_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    list_name = models.CharField(max_length=7, blank=True)
    rate_table = models.ForeignKey(RateTable, models.PROTECT, related_name="+")
    entries_data = models.JSONField()
    standards_data = models.JSONField()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="announcement_number_once")]

    def __str__(self) -> str:
        return self.event.name

    def get_absolute_url(self) -> str:
        return reverse("announcement", args=[self.pk])

    @cached_property
    def entries(self) -> list[Listed]:
        return ENTRIES_JSON.validate_python(self.entries_data)

    @cached_property
    def standards(self) -> dict[str, Standard]:
        return STANDARDS_JSON.validate_python(self.standards_data)


class NormCalculation(models.Model):
    """This is one working-out of an event's norms. A correction, or a change of category, makes another."""

    class Basis(models.TextChoices):
        FIELD = "field", _("The field that played stands for the entry list.")
        ANNOUNCED = "announced", _("The announced category stands.")
        DISPUTED = "disputed", _("The field that played gives another category. The title officer will decide.")
        KEPT = "kept", _("The field that played gives another category. The announced one was kept.")
        APPLIED = "applied", _("The category of the field that played was applied in place of the announced one.")

    report = models.ForeignKey(Report, models.PROTECT, related_name="+")
    event = models.ForeignKey(Event, models.PROTECT, related_name="norm_calculations")
    is_current = models.BooleanField(default=True)
    announcement = models.ForeignKey(Announcement, models.PROTECT, null=True, related_name="+")
    rate_table = models.ForeignKey(RateTable, models.PROTECT, related_name="+")
    played_data = models.JSONField()  # the standards that the field that played gives, for the titles at stake
    basis = models.CharField(max_length=10, choices=Basis)
    reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event"], condition=models.Q(is_current=True), name="one_current_reckoning")
        ]

    def __str__(self) -> str:
        return str(self.report)

    @cached_property
    def played(self) -> dict[str, Standard]:
        return STANDARDS_JSON.validate_python(self.played_data)

    @property
    def standards(self) -> dict[str, Standard]:
        """It returns the ones that apply."""
        if self.announcement is None or self.basis == self.Basis.APPLIED:
            return self.played
        return {title: self.announcement.standards[title] for title in self.played}


class Attempt(models.Model):
    """This is one player measured for one title, whether or not it made a norm. Never edited."""

    calculation = models.ForeignKey(NormCalculation, models.PROTECT, related_name="attempts")
    player = models.ForeignKey(Player, models.PROTECT, related_name="attempts")
    title = models.ForeignKey(Title, models.PROTECT, related_name="+")
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["calculation", "player", "title"], name="attempt_once")]

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])

    @cached_property
    def measure(self) -> Measure:
        return MEASURE_JSON.validate_python(self.data)


class Norm(models.Model):
    """It keeps its identity through corrections, so that applications and certificates can refer to it."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="norms")
    player = models.ForeignKey(Player, models.PROTECT, related_name="norms")
    title = models.ForeignKey(Title, models.PROTECT, related_name="+")
    attempt = models.OneToOneField(Attempt, models.PROTECT, related_name="norm")  # the latest that earned it
    lost_on = models.DateField(null=True)

    class Meta:
        ordering = ["event__last_day", "event__code", "pk"]
        constraints = [models.UniqueConstraint(fields=["event", "player", "title"], name="norm_once")]

    def __str__(self) -> str:
        return f"{self.player} · {self.title} · {self.event}"

    @property
    def measure(self) -> Measure:
        return self.attempt.measure

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.event.name, self.event.last_day, self.measure.showing.games, self.lost_on is not None)
