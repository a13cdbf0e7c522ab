"""The two tables that staff keep: category rates and placing routes."""

from functools import cached_property

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from federation.models import Title
from titles.rules.placings import Requirement
from titles.rules.standards import Rates, percent
from tournaments.models import DAYS, Event

RATES_JSON = TypeAdapter(Rates)
COUNT = [MinValueValidator(1), MaxValueValidator(999)]


class RateTable(models.Model):
    """Never edited. An event keeps the version under which it was announced, or else first approved."""

    data = models.JSONField(default=dict)
    file = models.FileField(upload_to="rates/%Y", max_length=200, blank=True)
    reason = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        get_latest_by = "pk"

    def __str__(self) -> str:
        if self.rates.flat:
            return gettext("One flat rate: %s") % percent(self.rates.flat)
        return gettext("An imported table") if self.rates.table else gettext("From the rulebook's target ratings")

    @cached_property
    def rates(self) -> Rates:
        return RATES_JSON.validate_python(self.data)


class Route(models.Model):
    """A way to a title by placing, open to championships that end within its dates."""

    title = models.ForeignKey(Title, models.PROTECT, related_name="+", verbose_name=_("Title"))
    championship = models.CharField(_("Championship"), max_length=20, choices=Event.Championship)
    group = models.CharField(_("Group"), max_length=1, choices=Event.Group)
    division = models.CharField(_("Men or women"), max_length=10, choices=Event.Division)
    places = models.PositiveSmallIntegerField(_("Lowest place that counts"), validators=COUNT)
    times = models.PositiveSmallIntegerField(_("Times needed"), default=1, validators=COUNT)
    years = models.PositiveSmallIntegerField(_("Within how many years"), null=True, blank=True, validators=COUNT)
    valid_from = models.DateField(_("In force from"), null=True, blank=True, validators=DAYS)
    valid_until = models.DateField(_("In force until"), null=True, blank=True, validators=DAYS)

    class Meta:
        ordering = ["-title__level", "title__for_women", "championship", "times", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(valid_from__lte=models.F("valid_until")),
                name="route_days_in_order",
                violation_error_message=_("The last day is before the first."),
            )
        ]

    def __str__(self) -> str:
        figures = {"places": self.places, "times": self.times, "years": self.years}
        if self.championship == Event.Championship.TEAM:
            place = gettext("a playing member of a top %(places)s team") % figures
        else:
            place = gettext("champion") if self.places == 1 else gettext("top %(places)s") % figures
        parts = [self.get_championship_display(), self.get_division_display(), self.get_group_display(), place]
        if self.times > 1:
            often = gettext("%(times)s times within %(years)s years") if self.years else gettext("%(times)s times")
            parts.append(often % figures)
        return " · ".join(parts)

    @property
    def requirement(self) -> Requirement:
        return Requirement(self.places, self.times, self.years)
