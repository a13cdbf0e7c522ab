from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.competitions.models import Competition, Section


def _count(label: Any, most: int, least: int = 1) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, null=True, blank=True, validators=limits)


class PrizeRule(models.Model):
    """One paragraph of the regulations. It gives the top places, or else first, second and third prizes by share."""

    class Ranking(models.TextChoices):
        TOGETHER = "together", _("Everyone together")
        GIRLS = "girls", _("Only the girls, ranked among themselves")
        APART = "apart", _("Boys and girls ranked separately")

    class Grouping(models.TextChoices):
        ALL = "all", _("One total over these sections")
        AGE = "age", _("One total for each age group")
        SECTION = "section", _("One total for each section")

    class Of(models.TextChoices):
        CLUB = "club", _("Club or school")
        UNIT = "unit", _("Unit")

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="+")
    is_total = models.BooleanField(default=False)
    sections = models.ManyToManyField(Section, blank=True, related_name="+", verbose_name=_("Sections"))  # or all
    places = _count(_("Places that win a prize"), 500)
    first_share = _count(_("First prizes, as a percentage of the field"), 100)
    second_share = _count(_("Second prizes, as a percentage"), 100)
    third_share = _count(_("Third prizes, as a percentage"), 100)
    ranking = models.CharField(_("Who is ranked"), max_length=10, choices=Ranking, default=Ranking.TOGETHER)

    of = models.CharField(_("Totals for each"), max_length=10, choices=Of, default=Of.CLUB)
    grouping = models.CharField(_("How many totals"), max_length=10, choices=Grouping, default=Grouping.ALL)
    boys = _count(_("Best boys who count"), 50, 0)
    girls = _count(_("Best girls who count"), 50, 0)
    others = _count(_("Best further players who count, of either sex"), 50, 0)

    class Meta:
        ordering = ["is_total", "pk"]

    def __str__(self) -> str:
        return str(self.competition)

    @property
    def shares(self) -> list[int]:
        return [share for share in (self.first_share, self.second_share, self.third_share) if share]

    @property
    def composition(self) -> tuple[int, int, int]:
        return self.boys or 0, self.girls or 0, self.others or 0


class SpecialAward(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="+")
    title = models.CharField(_("Name of the award"), max_length=40)
    recipients = models.TextField(_("Who receives it"), max_length=5000, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def names(self) -> list[str]:
        return [name for line in self.recipients.splitlines() if (name := line.strip())]


class Issuer(models.Model):
    """Who signs the certificates, if not the organising committee."""

    competition = models.OneToOneField(Competition, models.PROTECT, primary_key=True, related_name="+")
    name = models.CharField(_("Certificates are issued by"), max_length=100, blank=True)

    def __str__(self) -> str:
        return self.name
