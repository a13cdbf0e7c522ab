from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.register.models import Arbiter, Player


class Penalty(models.Model):
    """This is a ban or a reprimand, of a player or an arbiter. It stays on record after it has run out."""

    class Kind(models.TextChoices):
        BAN = "ban", _("Ban")
        REPRIMAND = "reprimand", _("Reprimand")

    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="penalties")
    arbiter = models.ForeignKey(Arbiter, models.PROTECT, null=True, related_name="penalties")
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.BAN)
    first_day = models.DateField(_("Takes effect on"))
    last_day = models.DateField(_("Last day of the ban"), null=True, blank=True)  # empty for life
    grounds = models.TextField(_("Grounds, as published"), max_length=2000)
    recorded_on = models.DateField(default=timezone.localdate)
    cancelled_on = models.DateField(_("Cancelled on"), null=True, blank=True)  # it then counts as never imposed

    class Meta:
        ordering = ["-first_day", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(player=None, arbiter__isnull=False) | models.Q(player__isnull=False, arbiter=None),
                name="penalty_of_one_person",
            )
        ]

    def __str__(self) -> str:
        return f"{self.person} · {self.first_day}"

    @property
    def desk_url(self) -> str:
        return reverse("penalty", args=[self.pk])

    @property
    def person(self) -> Player | Arbiter:
        person = self.player.kept if self.player else self.arbiter
        assert person is not None
        return person

    @property
    def is_ban(self) -> bool:
        return self.kind == self.Kind.BAN

    @property
    def is_in_force(self) -> bool:
        today = timezone.localdate()
        return self.is_ban and not self.cancelled_on and self.first_day <= today <= (self.last_day or today)
