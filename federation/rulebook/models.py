from django.conf import settings
from django.db import models
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from federation.rulebook.rules import Rulebook

RULES_JSON = TypeAdapter(Rulebook)


class RulebookVersion(models.Model):
    """A row is never edited. The newest version that has begun by a list governs that list."""

    first_list = models.CharField(max_length=7, blank=True)  # empty: from the beginning
    data = models.JSONField()
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField(unique=True)

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"v{self.number}"

    @cached_property
    def rules(self) -> Rulebook:
        return RULES_JSON.validate_python(self.data)
