from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class RegisterImport(models.Model):
    """This is a file of players or arbiters, kept as received."""

    class Kind(models.TextChoices):
        PLAYERS = "players", _("Players")
        ARBITERS = "arbiters", _("Arbiters")

    kind = models.CharField(max_length=20, choices=Kind)
    file = models.FileField(upload_to="register/%Y", max_length=200)
    filename = models.TextField()
    encoding = models.CharField(max_length=20, blank=True)
    opening_list = models.CharField(max_length=7, blank=True)
    changed_on = models.DateField(null=True)  # of the transfers and renames whose rows give no day
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    applied_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.filename
