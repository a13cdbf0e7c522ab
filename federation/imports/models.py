from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

UPLOADS_FOLDER = "imports"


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


class Upload(models.Model):
    """This is a file or a paste on its way through an import. It is deleted once confirmed, or after a few hours."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=30)
    subject = models.CharField(max_length=30, blank=True)
    file = models.FileField(upload_to=UPLOADS_FOLDER, max_length=200)
    filename = models.TextField(blank=True)  # empty for a paste
    options = models.JSONField(default=dict)  # as the form sent them
    encoding = models.CharField(max_length=20, blank=True)
    header_line = models.PositiveSmallIntegerField(null=True)  # 0 for none, and empty to look for it
    columns = models.JSONField(default=dict)  # as the user confirmed them, for each layout
    received_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.filename or self.kind


class SavedColumns(models.Model):
    """This is what a user last took a set of headings for."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+")
    kind = models.CharField(max_length=30)
    headings_hash = models.CharField(max_length=64)
    names = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "headings_hash"], name="saved_columns_once")]

    def __str__(self) -> str:
        return self.kind
