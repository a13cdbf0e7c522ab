from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from federation.models.register import Player


class Claim(models.Model):
    """An account's claim to be, or to look after, a player. It gives no rights until it is confirmed."""

    class State(models.TextChoices):
        PENDING = "pending", _("Awaiting confirmation")
        CONFIRMED = "confirmed", _("Confirmed")
        ENDED = "ended", _("Refused or ended")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="claims")
    player = models.ForeignKey(Player, models.PROTECT, related_name="claims")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    proof = models.TextField()
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    chosen_at = models.DateTimeField(null=True)  # of an account's players, the ladder knows the one chosen last

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(state="confirmed"), name="one_account_per_player"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user.username} · {self.player}"
