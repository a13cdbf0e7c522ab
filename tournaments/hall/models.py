from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.register.models import Arbiter
from tournaments.competitions.models import Competition


class Appointment(models.Model):
    """An arbiter's role at a competition. Each section's list of arbiters says who works there, and who is chief."""

    class Role(models.TextChoices):
        CHIEF = "chief", _("Chief arbiter")
        DEPUTY = "deputy", _("Deputy chief arbiter")
        PAIRING = "pairing", _("Pairing officer")
        ARBITER = "arbiter", _("Arbiter")

    competition = models.ForeignKey(Competition, models.PROTECT, db_index=False, related_name="+")
    arbiter = models.ForeignKey(Arbiter, models.PROTECT, related_name="+")
    role = models.CharField(_("Role"), max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["competition", "arbiter"], name="appointed_once")]

    def __str__(self) -> str:
        return f"{self.competition} · {self.arbiter.public_id}"
