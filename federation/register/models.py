"""The register holds players, arbiters, units, clubs and titles, with their histories."""

import re
from collections.abc import Iterable
from datetime import date

from django.conf import settings
from django.db import models
from django.db.models.functions import Substr
from django.urls import reverse
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from federation.core.fields import KeyField
from federation.core.names import SEVERAL_READINGS, other_spellings, romanised
from federation.core.traditional import to_traditional
from federation.core.validators import validate_past_date, validate_public_id
from federation.site.switches import is_on


class Sex(models.TextChoices):
    MAN = "M", _("Male")
    WOMAN = "F", _("Female")


class UnmergedUnits(models.Manager["Unit"]):
    def get_queryset(self) -> models.QuerySet["Unit"]:
        return super().get_queryset().filter(merged_into=None)


class Unit(models.Model):
    class Kind(models.TextChoices):
        PROVINCE = "province", _("Province")
        REGION = "region", _("Autonomous region")
        MUNICIPALITY = "municipality", _("Municipality")
        CITY = "city", _("Separately planned city")
        PREFECTURE = "prefecture", _("Prefecture-level city")
        COUNTY = "county", _("District or county")
        ARMY = "army", _("Army")
        INDUSTRY = "industry", _("Industry sports association")
        OTHER = "other", _("Other")

    name = models.CharField(pgettext_lazy("of a thing", "Name"), max_length=100)
    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(_("Kind"), max_length=20, choices=Kind, default=Kind.OTHER)
    # A merged unit stays, out of sight, for the old reports that name it and so that the merge can be undone.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")
    moved = models.JSONField(null=True, editable=False)  # model, field and keys of the rows that the merge moved

    objects = UnmergedUnits()
    with_merged = models.Manager["Unit"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        # A browser takes ".." for the folder above. A unit's key is the same with full-width dots.
        return reverse("unit", args=[re.sub(r"(?<![^/])\.\.?(?![^/])", "．", self.name)])


class FormerUnitName(models.Model):
    """Old files and old links still lead to the unit by it. No unit has its key today."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=100)
    key = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.name


class Title(models.Model):
    code = models.SlugField(_("Code"), unique=True)
    name_zh = models.CharField(_("Chinese name"), max_length=50)
    name_en = models.CharField(_("English name"), max_length=50)
    level = models.PositiveSmallIntegerField(_("Level"), help_text=_("A higher title has a higher number."))
    for_women = models.BooleanField(_("A women's title"), default=False)
    spellings = models.TextField(_("Other spellings"), blank=True, help_text=_("One to a line."))

    class Meta:
        ordering = ["-level", "for_women"]

    def __str__(self) -> str:
        if get_language() == "zh-hant":
            return to_traditional(self.name_zh)
        return self.name_zh if get_language() == "zh-hans" else self.name_en


class Player(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "", _("Active player")
        RETIRED = "retired", _("Retired")
        DECEASED = "deceased", _("Deceased")
        GUEST = "guest", _("Guest from abroad")
        ERASED = "erased", _("Erased on request")

    public_id = models.CharField(_("ID"), max_length=32, unique=True, validators=[validate_public_id])
    name = models.CharField(_("Name"), max_length=100)
    # Empty while the pinyin is right.
    latin_name = models.CharField(_("Name in Latin letters"), max_length=100, blank=True, default="", db_default="")
    sex = models.CharField(_("Sex"), max_length=1, choices=Sex)
    birth_date = models.DateField(_("Birth date"), null=True, blank=True, validators=[validate_past_date])
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="players", verbose_name=_("Unit"))
    # These four are private, like the birth date.
    guardian = models.CharField(_("Guardian"), max_length=100, blank=True, default="", db_default="")
    phone = models.CharField(_("Telephone"), max_length=100, blank=True, default="", db_default="")
    coach = models.CharField(_("Coach"), max_length=100, blank=True, default="", db_default="")
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, blank=True, related_name="players", verbose_name=_("Club or school")
    )
    status = models.CharField(
        _("Player’s status"), max_length=10, choices=Status, blank=True, default="", db_default=""
    )
    status_since = models.DateField(_("Takes effect on"), null=True, blank=True)
    # The public finds such a player only in the national lists and their events.
    is_hidden = models.BooleanField(db_default=False, default=False, editable=False)
    name_key = KeyField()
    pinyin_key = KeyField()
    initials_key = KeyField()
    latin_key = KeyField(blank=True, default="", db_default="")  # only where the pinyin key doesn't serve
    # Only for such players need a list's frozen sex be compared with today's.
    sex_corrected = models.BooleanField(db_default=False, default=False, editable=False)
    # A merge, or its undoing, moves titles, so a revised list takes such a player's from the register.
    was_in_merge = models.BooleanField(db_default=False, default=False, editable=False)
    # A merged record is an alias: it has no search keys, and its ID leads to the record that was kept.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, db_index=False, related_name="aliases"
    )

    class Meta:
        indexes = [
            models.Index(fields=["name_key", "id"], name="player_by_name"),
            models.Index(fields=["pinyin_key", "id"], name="player_by_pinyin"),
            models.Index(fields=["initials_key", "id"], name="player_by_initials"),
            models.Index(fields=["latin_key", "id"], name="player_by_latin"),
            models.Index(fields=["id"], condition=~models.Q(latin_name=""), name="player_with_latin_name"),
            models.Index(Substr("name_key", 2), name="player_by_rest_of_name"),
            models.Index(fields=["merged_into"], condition=models.Q(merged_into__isnull=False), name="player_aliases"),
            models.Index(fields=["id"], condition=models.Q(sex_corrected=True), name="player_sex_corrected"),
            models.Index(fields=["id"], condition=models.Q(was_in_merge=True), name="player_was_in_merge"),
            models.Index(fields=["id"], condition=~models.Q(status=""), name="player_with_status"),
        ]
        constraints = [models.CheckConstraint(condition=models.Q(sex__in=Sex.values), name="player_sex")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.public_id])

    @property
    def is_woman(self) -> bool:
        return self.sex == Sex.WOMAN

    @property
    def kept(self) -> "Player":
        return self.merged_into or self

    @property
    def latin(self) -> str:
        return self.latin_name or romanised(self.name)

    @property
    def is_erased(self) -> bool:
        return self.status == self.Status.ERASED


class FormerIdentity(models.Model):
    """This is the name and unit that a player had until one of them changed. Old reports still match by them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_identities")
    name = models.CharField(max_length=100)
    name_key = KeyField(db_index=True)
    pinyin_key = KeyField(db_index=True, default="", db_default="")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    until = models.DateField()
    # A file may not say when the change was made. Then `until` is the day of its import, the latest that it can be.
    is_dated = models.BooleanField(default=True, db_default=True)

    @property
    def day(self) -> date | None:
        return self.until if self.is_dated else None


class SideEffect(models.Model):
    """This is a change that something else made to the register in passing. It is kept so that it can be taken back."""

    class Kind(models.TextChoices):
        RECORD = "record"  # the player was added
        FORMER_NAME = "former_name"  # a unit took another's former name: `old` is that unit, and `new` the name's key
        # The rest are fields of the player.
        NAME = "name"
        UNIT = "unit"
        BIRTH_DATE = "birth_date"
        GUARDIAN = "guardian"
        CLUB = "club"

    IN_HISTORY = (Kind.NAME, Kind.UNIT)

    cause = models.CharField(max_length=60, db_index=True)  # a model's label and a primary key
    kind = models.CharField(max_length=20, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    old = models.CharField(max_length=200, blank=True)  # a unit or a club is given by its primary key
    new = models.CharField(max_length=200, blank=True)
    old_latin_name = models.CharField(max_length=100, blank=True)  # a rename ends it
    history = models.ForeignKey(FormerIdentity, models.SET_NULL, null=True, related_name="+")  # the row that it added
    is_retracted = models.BooleanField(default=False)  # an added record, for as long as nothing uses it
    made_at = models.DateTimeField(auto_now_add=True)


class OpeningAmendment(models.Model):
    """It replaces a player's row of the opening list. With no peak, it takes the player off that list."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rating = models.SmallIntegerField(null=True)
    peak = models.SmallIntegerField(null=True)
    events = models.IntegerField(null=True)
    games = models.IntegerField(null=True)
    idle = models.SmallIntegerField()
    reason = models.TextField(blank=True, default="")  # public, in the notices of the revised lists


class Award(models.Model):
    class Basis(models.TextChoices):
        REGISTER = "register", _("From the register")
        NORMS = "norms", _("By norms")
        PLACING = "placing", _("By placing")
        PROMOTION = "promotion", _("At a grade event")
        TEST = "test", _("By test")

    player = models.ForeignKey(Player, models.PROTECT, related_name="awards")
    title = models.ForeignKey(Title, models.PROTECT, related_name="awards", verbose_name=_("Title"))
    # Empty for an imported title, which is held since before the records begin.
    awarded_on = models.DateField(_("Awarded on"), null=True, blank=True, validators=[validate_past_date])
    basis = models.CharField(_("Basis"), max_length=20, choices=Basis)
    revoked_on = models.DateField(null=True, blank=True)
    revocation_reason = models.TextField(blank=True)
    # A revoked title was never held. A withdrawn one was, until the day before this.
    withdrawn_on = models.DateField(_("Title withdrawn"), null=True, blank=True)
    withdrawal_reason = models.TextField(blank=True, default="", db_default="")
    # It was won in an event under aliases, which its day would point to.
    hides_day = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "title"], condition=models.Q(revoked_on=None, withdrawn_on=None), name="award_once"
            ),
            models.CheckConstraint(
                condition=models.Q(basis="register") | models.Q(awarded_on__isnull=False), name="award_dated"
            ),
        ]
        indexes = [
            models.Index(fields=["awarded_on"], condition=models.Q(awarded_on__isnull=False), name="award_by_day")
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.title}"

    @classmethod
    def bases_in_use(cls) -> list[tuple[str, str]]:
        is_off = {cls.Basis.NORMS: not is_on("national"), cls.Basis.PROMOTION: not is_on("grades")}
        return [(basis.value, str(basis.label)) for basis in cls.Basis if not is_off.get(basis)]

    @property
    def public_day(self) -> date | None:
        return None if self.hides_day else self.awarded_on


class Arbiter(models.Model):
    class Grade(models.TextChoices):
        INTERNATIONAL = "international", _("International")
        NATIONAL = "national", _("National")
        FIRST = "first", _("First grade")
        SECOND = "second", _("Second grade")
        THIRD = "third", _("Third grade")

    public_id = models.CharField(_("ID"), max_length=32, unique=True, validators=[validate_public_id])
    name = models.CharField(_("Name"), max_length=100)
    grade = models.CharField(_("Grade"), max_length=20, choices=Grade)
    grade_since = models.DateField(_("Grade held since"), null=True, blank=True, validators=[validate_past_date])
    valid_until = models.DateField(_("Registered until"), null=True, blank=True)
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("Unit"))
    is_erased = models.BooleanField(db_default=False, default=False, editable=False)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, verbose_name=_("Account")
    )

    class Meta:
        ordering = ["public_id"]

    def __str__(self) -> str:
        return self.name

    def grade_on(self, day: date) -> str:
        """The result is empty before the first grade."""
        if self.grade_since is None or self.grade_since <= day:
            return self.grade
        return next((each.grade for each in self.former_grades.all() if (each.since or day) <= day), "")


class FormerGrade(models.Model):
    """An arbiter held it until the next one began."""

    arbiter = models.ForeignKey(Arbiter, models.CASCADE, related_name="former_grades")
    grade = models.CharField(_("Grade"), max_length=20, choices=Arbiter.Grade)
    since = models.DateField(_("Grade held since"), null=True)

    class Meta:
        ordering = ["-pk"]


class Club(models.Model):
    """This is a club or a school. It lies within a unit, and never counts as one."""

    class Kind(models.TextChoices):
        CLUB = "club", _("Club")
        SCHOOL = "school", _("School")

    name = models.CharField(pgettext_lazy("of a thing", "Name"), max_length=100)
    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(_("Kind"), max_length=10, choices=Kind, default=Kind.CLUB)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="clubs", verbose_name=_("Unit"))
    # Only staff see these two.
    contact = models.CharField(_("Contact person"), max_length=100, blank=True, default="", db_default="")
    phone = models.CharField(_("Telephone"), max_length=100, blank=True, default="", db_default="")

    class Meta:
        ordering = ["unit", "name"]

    def __str__(self) -> str:
        return self.name


class FormerClubName(models.Model):
    """A club that was merged into another leaves its name, by which files still find the club that was kept."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_names")
    key = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.key


class OtherSpelling(models.Model):
    """This is a way to type a name that is not its usual pinyin or initials. All who bear the name share it."""

    spelling = KeyField()
    name_key = KeyField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["spelling", "name_key"], name="spelling_once")]


def spelling_rows(names: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """For each name's key and pinyin key, it gives the spellings to store with that key."""
    keys = {key for key, pinyin in names if "v" in pinyin or SEVERAL_READINGS.search(key)}
    return sorted((spelling, key) for key in keys for spelling in other_spellings(key))


def store_spellings(names: Iterable[tuple[str, str]]) -> None:
    rows = (OtherSpelling(spelling=spelling, name_key=key) for spelling, key in spelling_rows(names))
    OtherSpelling.objects.bulk_create(rows, batch_size=2000, ignore_conflicts=True)
