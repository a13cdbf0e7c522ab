from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.register.models import Player, Sex


class OldList(models.Model):
    """This is a list that was published before the site's own. It is history: nothing is worked out from it."""

    day = models.DateField(_("Takes effect on"))
    source = models.CharField(_("Where it was published"), max_length=200, blank=True)
    warnings = models.JSONField(default=list)  # the reader's, for the preview
    published_at = models.DateTimeField(null=True)  # until then, only staff see it

    class Meta:
        ordering = ["day"]
        constraints = [
            models.UniqueConstraint(
                fields=["day"], condition=models.Q(published_at__isnull=False), name="one_old_list_a_day"
            )
        ]

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("old_list", args=[self.day])

    @property
    def desk_url(self) -> str:
        return reverse("old_list_desk", args=[self.pk])


class OldEntry(models.Model):
    """This is a row as it was printed. It has a player only if it is certain whose it is."""

    old_list = models.ForeignKey(OldList, models.CASCADE, db_index=False, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    suggested = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # only staff see a guess
    stated_id = models.TextField()
    name = models.TextField()
    sex = models.CharField(max_length=1, choices=Sex)
    unit = models.TextField()
    title = models.TextField()
    rating = models.SmallIntegerField()
    rank = models.IntegerField()

    class Meta:
        ordering = ["rank", "pk"]
        indexes = [models.Index(fields=["old_list", "sex", "rank"])]

    @property
    def public_id(self) -> str:
        return self.player.kept.public_id if self.player else ""

    @property
    def is_doubtful(self) -> bool:
        return self.suggested_id is not None
