from datetime import date, datetime, time
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.core.checksums import checksum_of
from federation.core.states import StateMachine
from federation.register.models import Award, Club, Player, Sex, Title, Unit
from tournaments.events.models import DAYS, Event, Track

BIRTHS = [MinValueValidator(date(1900, 1, 1)), DAYS[1]]


def end_of_day(day: date) -> datetime:
    return datetime.combine(day, time(23, 59, 59), timezone.get_default_timezone())


class SignupRequest(StateMachine):
    """This is an account's request to be verified, as a player with a grade or with none. Only it and staff see
    this."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Awaiting verification")
        VERIFIED = "verified", _("Verified")
        REFUSED = "refused", _("Not accepted")
        WITHDRAWN = "withdrawn", pgettext_lazy("of a sign-up", "Withdrawn")

    MOVES = {
        State.WAITING: {State.VERIFIED, State.REFUSED, State.WITHDRAWN},
        State.VERIFIED: {State.WAITING},
    }

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=100)
    sex = models.CharField(max_length=1, choices=Sex)
    birth_date = models.DateField(null=True)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    stated_id = models.CharField(max_length=32, blank=True)
    remarks = models.TextField(blank=True)
    grade = models.ForeignKey(Title, models.PROTECT, null=True, related_name="+")  # as stated, then as verified
    file = models.FileField(upload_to="grades/%Y", max_length=200, blank=True)
    content_type = models.CharField(max_length=30, blank=True)
    sent_at = models.DateTimeField(auto_now_add=True)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    guardian = models.CharField(max_length=100, blank=True)
    consented_to = models.TextField(blank=True)  # the privacy notice as the guardian saw it, at `sent_at`

    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    award = models.ForeignKey(Award, models.PROTECT, null=True, related_name="+")  # what its verification recorded
    reason = models.TextField(blank=True)
    # Staff want another certificate, for the `reason`. The request keeps its places meanwhile.
    is_asked_again = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class PrivacyNotice(models.Model):
    """A row is never edited. Sign-up shows the latest."""

    text = models.TextField()

    def __str__(self) -> str:
        return self.text[:40]


class Trust(models.Model):
    """This organiser's clean reports approve themselves."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")


class Competition(models.Model):
    """A competition is what is announced and entered. Every event is a section of exactly one."""

    name = models.CharField(max_length=200)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    announced_at = models.DateTimeField(default=timezone.now)
    entries_open_at = models.DateTimeField(null=True, blank=True)  # Empty means from the announcement.
    entries_close_at = models.DateTimeField(null=True, blank=True, db_index=True)  # Empty means no entries here.
    offer_hours = models.PositiveSmallIntegerField(
        _("Hours to accept a freed place"), default=24, validators=[MinValueValidator(1), MaxValueValidator(168)]
    )
    notes = models.TextField(blank=True)
    is_open = models.BooleanField(default=True)  # otherwise its sections need a sanction
    regulations = models.TextField(blank=True)
    schedule = models.TextField(blank=True)
    attachment = models.FileField(upload_to="regulations/%Y", max_length=200, blank=True)
    attachment_name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("competition", args=[self.pk])

    @property
    def track(self) -> Track:
        """New sections begin on this track."""
        return Track.OPEN if self.is_open else Track.NATIONAL

    @property
    def desk_url(self) -> str:
        return reverse("competition_desk", args=[self.pk])


class Section(models.Model):
    competition = models.ForeignKey(Competition, models.PROTECT, related_name="sections")
    event = models.OneToOneField(Event, models.PROTECT, related_name="+")
    name = models.CharField(_("Name of the section"), max_length=40, blank=True)  # The only one needs none.
    # Empty stands for no grade, which is below every grade.
    lowest = models.ForeignKey(Title, models.PROTECT, null=True, blank=True, related_name="+")
    highest = models.ForeignKey(Title, models.PROTECT, null=True, blank=True, related_name="+")
    places = models.PositiveSmallIntegerField(null=True, blank=True)
    fee = models.PositiveIntegerField(default=0)  # in fen
    sex = models.CharField(_("Only for"), max_length=1, choices=Sex, blank=True)
    born_from = models.DateField(_("Born on or after"), null=True, blank=True, validators=BIRTHS)
    born_until = models.DateField(_("Born on or before"), null=True, blank=True, validators=BIRTHS)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.event.name

    @property
    def has_limits(self) -> bool:
        return bool(self.sex or self.born_from or self.born_until) or not self.admits_every_grade

    @property
    def limits(self) -> str:
        """Whom it admits, in words. Nothing is said of a limit that it doesn't have."""
        lowest, highest = (str(each or _("No grade")) for each in (self.lowest, self.highest))
        grades = "" if self.admits_every_grade else " – ".join(dict.fromkeys([lowest, highest]))
        return " · ".join(filter(None, [self.age_limit, str(self.get_sex_display()), grades]))

    @property
    def has_whole_years(self) -> bool:
        first, last = self.born_from, self.born_until
        return (not first or (first.month, first.day) == (1, 1)) and (not last or (last.month, last.day) == (12, 31))

    @property
    def age_limit(self) -> str:
        pattern = "%Y" if self.has_whole_years else "%Y-%m-%d"
        first, last = (day and day.strftime(pattern) for day in (self.born_from, self.born_until))
        wordings = (
            (_("Born in %s"), _("Born in %s or later"), _("Born in %s or earlier"))
            if self.has_whole_years
            else (_("Born %s"), _("Born on or after %s"), _("Born on or before %s"))
        )
        if first and last:
            return wordings[0] % (first if first == last else f"{first}–{last}")
        return wordings[1] % first if first else wordings[2] % last if last else ""

    @property
    def admits_every_grade(self) -> bool:
        return self.lowest is None and self.highest is not None and self.highest.code.endswith("grandmaster")

    @property
    def levels(self) -> tuple[int, int]:
        return self.lowest.level if self.lowest else 0, self.highest.level if self.highest else 0


class Entry(models.Model):
    """This is a player's place in a section. A proposed newcomer has no `player` until the section's report is
    approved."""

    competition = models.ForeignKey(Competition, models.PROTECT, db_index=False, related_name="entries")
    section = models.ForeignKey(Section, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    alias = models.CharField(max_length=30, blank=True)
    plays_up = models.BooleanField(default=False)
    checked_in = models.BooleanField(_("Checked in"), default=False)
    team = models.CharField(_("Team"), max_length=100, blank=True)  # its players' boards follow their entries
    # Whose squad it is in.
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+", verbose_name=_("Club or school"))
    squad_unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    # As stated: all of them for a newcomer, and otherwise a birth date that the register lacks.
    name = models.CharField(max_length=100, blank=True)
    sex = models.CharField(max_length=1, choices=Sex, blank=True)
    birth_date = models.DateField(null=True)
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    created_player = models.BooleanField(default=False)  # This entry brought its newcomer into the register.
    # The family's account that made it. A squad's entry and the organiser's have none.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # It was made while this awaited verification, and has no `player` until then.
    signup = models.ForeignKey(SignupRequest, models.SET_NULL, null=True, related_name="+")
    # The entries of one import share these, so that it can be taken back as a whole.
    imported_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    imported_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["competition", "player"], name="one_section_a_meeting")]

    def __str__(self) -> str:
        return f"{self.section.event} · {self.person}"

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])

    @property
    def awaits_verification(self) -> bool:
        return self.signup is not None and self.signup.state == SignupRequest.State.WAITING and not self.player_id

    @property
    def stated_grade(self) -> Title | None:
        return self.signup.grade if not self.player_id and self.signup else None

    @property
    def person(self) -> Player:
        """It returns the register's record, or an unsaved one for a newcomer."""
        if self.player:
            return self.player.kept
        assert self.unit
        return Player(name=self.name, sex=self.sex, birth_date=self.birth_date, unit=self.unit)


class WaitingEntry(models.Model):
    """A place in line for a full section. It becomes an `Entry` when the offer of a freed place is accepted."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="waiting")
    section = models.ForeignKey(Section, models.PROTECT, related_name="waiting")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    alias = models.CharField(max_length=30, blank=True)
    team = models.CharField(_("Team"), max_length=100, blank=True)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+", verbose_name=_("Club or school"))
    squad_unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    sex = models.CharField(max_length=1, choices=Sex, blank=True)
    birth_date = models.DateField(null=True)
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    signup = models.ForeignKey(SignupRequest, models.CASCADE, null=True, related_name="+")

    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    offered_until = models.DateTimeField(null=True)
    # Someone who can't be entered now, such as a banned player, keeps the position but holds nobody up.
    is_skipped = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.as_entry())

    def get_absolute_url(self) -> str:
        return reverse("waiting_entry", args=[self.pk])

    @staticmethod
    def details_of(source: "Entry | WaitingEntry") -> dict[str, Any]:
        names = "competition section player alias team club squad_unit name sex birth_date unit account signup"
        return {name: getattr(source, name) for name in names.split()}

    def as_entry(self) -> Entry:
        return Entry(**self.details_of(self))

    @property
    def person(self) -> Player:
        return self.as_entry().person


class EntryRequest(models.Model):
    """This is a club's request to enter a player who is not its pupil. Only a family's refusal is kept."""

    competition = models.ForeignKey(Competition, models.PROTECT, db_index=False, related_name="entry_requests")
    section = models.ForeignKey(Section, models.PROTECT, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    club = models.ForeignKey(Club, models.PROTECT, related_name="+", verbose_name=_("Club or school"))
    team = models.CharField(_("Team"), max_length=100, blank=True)
    birth_date = models.DateField(null=True)  # as the coach stated it
    is_waiting = models.BooleanField(default=True)
    # Once the family has declined, the organiser can't agree in its place, even if the club asks again.
    family_declined = models.BooleanField(default=False)
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["competition", "player", "club"], name="entry_request_once")]

    def __str__(self) -> str:
        return f"{self.section.event} · {self.player}"

    @property
    def checksum(self) -> str:
        """A coach can ask again for another section or team while the request is on someone's page."""
        return checksum_of(self)
