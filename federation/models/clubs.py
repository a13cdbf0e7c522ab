from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.models.register import Unit


class Club(models.Model):
    """A club or a school. It lies within a unit, and never counts as one."""

    class Kind(models.TextChoices):
        CLUB = "club", _("Club")
        SCHOOL = "school", _("School")

    name = models.CharField(pgettext_lazy("of a thing", "Name"), max_length=100)
    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.CLUB)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="clubs", verbose_name=_("Unit"))

    class Meta:
        ordering = ["unit", "name"]

    def __str__(self) -> str:
        return self.name
