from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.competitions.models import Competition, Section


class PublishedNotice(models.Model):
    """The federation's notice, a supplement to a competition's regulations, or its organiser's message to families."""

    class Audience(models.TextChoices):
        PUBLIC = "public", _("Everyone, as a supplement to the regulations")
        ENTRANTS = "entrants", _("The families and coaches of those entered")
        UNPAID = "unpaid", _("Only those who haven’t paid")

    competition = models.ForeignKey(Competition, models.PROTECT, null=True, related_name="+")
    audience = models.CharField(_("To"), max_length=10, choices=Audience, default=Audience.PUBLIC)
    section = models.ForeignKey(Section, models.PROTECT, null=True, blank=True, related_name="+")
    title = models.TextField(_("Heading"), max_length=100)  # An erasure searches only text fields.
    text = models.TextField(_("Text"), max_length=20_000)
    recipients = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    published_at = models.DateTimeField(default=timezone.now, db_index=True)
    changed_at = models.DateTimeField(null=True)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["-published_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("notice", args=[self.pk])

    @property
    def is_public(self) -> bool:
        return self.audience == self.Audience.PUBLIC

    @property
    def list_url(self) -> str:
        return (
            reverse("competition_notices", args=[self.competition_id])
            if self.competition_id
            else reverse("desk_notices")
        )


class NoticeFile(models.Model):
    notice = models.ForeignKey(PublishedNotice, models.CASCADE, related_name="files")
    file = models.FileField(upload_to="notices/%Y", max_length=200)
    filename = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.filename
