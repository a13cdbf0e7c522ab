"""The norm rates, the promotion table and each ranking's points are series of dated tables."""

from datetime import date
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

# Of the tables that have begun, the one that comes last in this order is in force.
SUCCESSION = (F("valid_from").asc(nulls_first=True), F("pk").asc())


def begun_by(day: date) -> Q:
    return Q(is_replaced=False) & (Q(valid_from=None) | Q(valid_from__lte=day))


class DatedTable(models.Model):
    """A table is never edited. It holds from its day until the next one's; of two from one day, the later saved."""

    valid_from = models.DateField(null=True)  # empty: from the beginning
    is_replaced = models.BooleanField(default=False, db_default=False)  # by a later one, for all its days
    data = models.JSONField()
    reason = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @classmethod
    def in_force(cls, day: date | None = None, **series: object) -> Self:
        """The day is today unless one is given. `series` picks one of several, such as a ranking's."""
        tables = cls._default_manager.filter(**series).order_by(*SUCCESSION)
        return tables.filter(begun_by(day or timezone.localdate())).last() or tables[0]

    @property
    def content(self) -> object:
        """Two tables with the same content have the same effect."""
        raise NotImplementedError

    @property
    def series(self) -> dict[str, object]:
        """These filters find the tables that come before and after this one."""
        return {}

    def versions(self) -> "models.QuerySet[Self]":
        return type(self)._default_manager.filter(**self.series)
