from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from federation.core.traditional import to_traditional
from federation.register.models import Player, Unit
from federation.site.dated_tables.models import DatedTable
from ratings.national.closing.digests import digest
from ratings.rankings.ages import AgeBand
from ratings.rankings.rules.results import Rules

RULES_JSON = TypeAdapter(Rules)
EARLIEST, LATEST = date(1950, 1, 1), date(2199, 12, 31)
ARCHIVE = "~"  # begins the code of results loaded as ranks alone; no event's code can


class Ranking(models.Model):
    code = models.SlugField(_("Code"), max_length=30, unique=True)
    name_zh = models.CharField(_("Chinese name"), max_length=50)
    name_en = models.CharField(_("English name"), max_length=50, blank=True)
    is_public = models.BooleanField(pgettext_lazy("of a ranking", "Public"), default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        if get_language() == "zh-hant":
            return to_traditional(self.name_zh)
        return self.name_zh if get_language() == "zh-hans" else self.name_en or self.name_zh

    def get_absolute_url(self) -> str:
        return reverse("ranking", args=[self.code])

    @property
    def desk_url(self) -> str:
        return reverse("ranking_desk", args=[self.code])


class PointsTable(DatedTable):
    """The table in force on a day holds the rules for the ranking of that day."""

    ranking = models.ForeignKey(Ranking, models.PROTECT, related_name="tables")
    number = models.PositiveIntegerField()
    host = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")  # only its events count
    is_invented = models.BooleanField(default=False)  # its points are still Dengji's own

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["ranking", "number"], name="ranking_table_once")]

    def __str__(self) -> str:
        return f"{self.ranking} v{self.number}"

    @cached_property
    def rules(self) -> Rules:
        return RULES_JSON.validate_python(self.data)

    @property
    def content(self) -> object:
        return self.rules, self.host_id

    @property
    def series(self) -> dict[str, object]:
        return {"ranking": self.ranking_id}

    @property
    def ages(self) -> AgeBand:
        return AgeBand(self.rules.youngest, self.rules.oldest)


class RankedEvent(models.Model):
    """This is one version of an event's level and placings. It has no placings while no approved report stands.

    Published lists pin these, so a change adds a version.
    """

    code = models.CharField(max_length=32)
    name = models.CharField(max_length=200)
    last_day = models.DateField()
    level = models.CharField(_("Ranking level"), max_length=8, blank=True)
    host = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    players = models.JSONField()  # their keys, the winner first
    ranks = models.JSONField()
    digest = models.CharField(max_length=64)
    is_current = models.BooleanField(default=True)
    replaced_by = models.CharField(max_length=32, blank=True)  # the code of the event whose report emptied loaded ranks

    class Meta:
        indexes = [models.Index(fields=["last_day"])]
        constraints = [
            models.UniqueConstraint(fields=["code"], condition=models.Q(is_current=True), name="one_ranked_event")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event_points" if self.is_archive else "event", args=[self.code])

    @property
    def is_archive(self) -> bool:
        return self.code.startswith(ARCHIVE)

    def content_digest(self) -> str:
        return digest([self.code, self.last_day, self.level, self.players, self.ranks])


class Finish(models.Model):
    """This is a placing of an event's current version, by which a player's results are found."""

    event = models.ForeignKey(RankedEvent, models.DO_NOTHING, db_constraint=False, related_name="finishes")
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    rank = models.PositiveIntegerField()
    last_day = models.DateField()

    class Meta:
        indexes = [models.Index(fields=["player", "last_day", "rank"])]


class Edition(models.Model):
    """This is one revision of a day's ranking, published as a numbered list. It names players by their keys only."""

    ranking = models.ForeignKey(Ranking, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    day = models.DateField()
    table = models.ForeignKey(PointsTable, models.PROTECT, related_name="+")
    inputs = models.JSONField()  # see `services.editions.worked_out`
    rows = models.JSONField()  # engine.Row, by sex
    leaders = models.JSONField(default=dict)  # the players and points of rank 1, by sex
    units = models.JSONField()  # the players of each unit, by its name at the first publication
    notice = models.TextField(_("Text of the notice"), blank=True)
    reason = models.TextField(blank=True)  # for a revision; it is public
    published_at = models.DateTimeField()
    published_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    checksum = models.CharField(max_length=64)

    is_current = models.BooleanField(default=True)
    withdrawal_reason = models.TextField(blank=True)
    checked_on = models.DateField(null=True)  # emptied when its inputs may have changed
    awaits_revision = models.BooleanField(default=False)

    HEAVY = ("inputs", "rows", "units")

    class Meta:
        ordering = ["-day", "-number", "-revision"]
        constraints = [
            models.UniqueConstraint(fields=["ranking", "number", "revision"], name="edition_once"),
            models.UniqueConstraint(fields=["ranking", "day"], condition=models.Q(is_current=True), name="one_a_day"),
        ]

    def __str__(self) -> str:
        return _("%(ranking)s, list %(number)s") % {"ranking": self.ranking, "number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("ranking_list", args=[self.ranking.code, self.number])

    def content_checksum(self) -> str:
        """Stored lists are verified by it: never change it."""
        heading = [self.ranking_id, self.number, self.revision, self.day, self.notice, self.reason]
        return digest([heading, self.table.data, self.inputs, self.rows, self.leaders, self.units])
