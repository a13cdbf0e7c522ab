from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import TypeAdapter

from federation.core.errors import RefusalError
from federation.core.findings import Finding
from federation.core.periods import Period
from federation.core.states import StateMachine
from federation.core.validators import validate_code
from federation.register.models import Arbiter, Title, Unit
from federation.rulebook.queries import rulebook_for
from federation.rulebook.rules import Rulebook
from federation.site.switches import is_on
from ratings.national.engine.records import System
from ratings.national.models import Result
from ratings.pools.models import POOLS
from ratings.pools.rules import Pool, pool_of
from tournaments.checks.eligibility import Condition
from tournaments.crosstable.draft import MAX_ROUNDS, Draft

DRAFT_JSON = TypeAdapter(Draft)
FINDINGS_JSON = TypeAdapter(list[Finding])
CONDITIONS_JSON = TypeAdapter(list[Condition])

SYSTEMS = {
    System.SWISS.value: _("Swiss"),
    System.ROUND_ROBIN.value: _("Round robin"),
    System.TEAM.value: _("Team event"),
    System.KNOCKOUT.value: _("Knockout"),
}
DAYS = [MinValueValidator(date(1950, 1, 1)), MaxValueValidator(date(2199, 12, 31))]
# What a sanction is granted for. When the applicants change one of these, staff decide again.
SANCTIONED_DETAILS = (
    *("name", "first_day", "last_day", "host", "system", "double", "rounds", "minutes", "increment", "rules"),
    *("rapid", "rapid_rated", "title_level", "championship", "group", "division", "final_stage", "is_unrated"),
)
# With the arbiters, these belong to each version of the report.
DETAILS = (*SANCTIONED_DETAILS, "place", "announced_on")


class Track(models.TextChoices):
    """The track decides who runs an event and which rating it moves. Each has a handler for its reports."""

    NATIONAL = "national"
    OPEN = "open"
    UNRATED = "unrated"


class Kind(models.TextChoices):
    """This is what a competition is for, as people speak of it. It follows from an event's track and details."""

    RATED = "rated", pgettext_lazy("kind of competition", "Rated")
    TITLE = "title", pgettext_lazy("kind of competition", "Title")
    GRADE = "grade", pgettext_lazy("kind of competition", "Grade")
    OPEN = "open", pgettext_lazy("kind of competition", "Open")
    UNRATED = "unrated", pgettext_lazy("kind of competition", "Unrated")


class Event(StateMachine):
    """Its details are those in force: the last approved report's, or until there is one, the current report's."""

    class Sanction(models.TextChoices):
        APPLIED = "applied", _("Awaiting approval to hold")
        GRANTED = "granted", _("Approved to be held")
        REFUSED = "refused", _("Approval to hold refused")
        WITHDRAWN = "withdrawn", _("Application withdrawn")
        CALLED_OFF = "called_off", _("Called off")
        VOIDED = "voided", _("Voided")

    STATE_FIELD = "sanction"
    MOVES = {
        Sanction.APPLIED: {Sanction.APPLIED, Sanction.GRANTED, Sanction.REFUSED, Sanction.WITHDRAWN},
        Sanction.GRANTED: {Sanction.APPLIED, Sanction.GRANTED, Sanction.REFUSED, Sanction.CALLED_OFF, Sanction.VOIDED},
        Sanction.REFUSED: {Sanction.APPLIED, Sanction.GRANTED, Sanction.REFUSED},
        Sanction.WITHDRAWN: {Sanction.APPLIED},
        Sanction.CALLED_OFF: {Sanction.APPLIED, Sanction.GRANTED},
        Sanction.VOIDED: {Sanction.GRANTED},
    }

    ENDED = (Sanction.REFUSED, Sanction.WITHDRAWN, Sanction.CALLED_OFF, Sanction.VOIDED)

    class Rules(models.TextChoices):
        NATIONAL = "national", _("The current national rules")
        ASIAN = "asian", _("The Asian Xiangqi Federation's rules")
        OTHER = "other", _("Other rules")

    class TitleLevel(models.TextChoices):
        MASTER = "master", _("Master event")
        GRANDMASTER = "grandmaster", _("Grandmaster event")

    class Championship(models.TextChoices):
        INDIVIDUAL = "individual", _("National individual championship")
        TEAM = "team", _("National team championship")
        YOUTH = "youth", _("National youth championship")
        PROVINCIAL = "provincial", _("Provincial championship")
        CITY = "city", _("City championship")

    class Group(models.TextChoices):
        TOP = "A", _("Top group (A)")
        SECOND = "B", _("Second group (B)")
        LOWER = "C", _("A lower group")

    class Division(models.TextChoices):
        MEN = "men", _("Men")
        WOMEN = "women", _("Women")

    code = models.CharField(
        pgettext_lazy("of an event", "Code"), max_length=32, unique=True, validators=[validate_code]
    )
    name = models.CharField(_("Name of the event"), max_length=200)
    first_day = models.DateField(_("First day"), validators=DAYS)
    last_day = models.DateField(_("Last day"), validators=DAYS, db_index=True)
    place = models.CharField(_("Place"), max_length=100, blank=True)
    host = models.ForeignKey(Unit, models.PROTECT, null=True, blank=True, verbose_name=_("Host unit"))
    system = models.CharField(_("System"), max_length=20, choices=SYSTEMS)
    double = models.BooleanField(_("Double round robin"), default=False)
    rounds = models.PositiveSmallIntegerField(
        _("Rounds"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)]
    )
    minutes = models.PositiveSmallIntegerField(
        _("Minutes for each side"), null=True, blank=True, validators=[MaxValueValidator(600)]
    )
    increment = models.PositiveSmallIntegerField(
        _("Seconds added per move"), null=True, blank=True, validators=[MaxValueValidator(600)]
    )
    rules = models.CharField(_("Rules of play"), max_length=10, choices=Rules, default=Rules.NATIONAL)
    asian_approved = models.BooleanField(_("The Asian rules are approved for this event"), default=False)
    rapid = models.BooleanField(_("A rapid event"), default=False)
    rapid_rated = models.BooleanField(_("Its regulations said beforehand that it is rated"), default=False)
    title_level = models.CharField(_("Title event"), max_length=20, choices=TitleLevel, blank=True)
    announced_on = models.DateField(_("Category announced on"), null=True, blank=True, validators=DAYS)
    championship = models.CharField(_("Championship"), max_length=20, choices=Championship, blank=True)
    group = models.CharField(_("Group"), max_length=1, choices=Group, blank=True)
    division = models.CharField(_("Men or women"), max_length=10, choices=Division, blank=True)
    final_stage = models.BooleanField(_("The championship's final stage"), default=False)
    # An open event stays open. Any other can change its track until a report is approved.
    track = models.CharField(max_length=10, choices=Track, default=Track.NATIONAL)
    pseudonymous = models.BooleanField(_("The public sees aliases only"), default=False)
    # A grade event's ceiling. Staff set it, so it is none of the details that the organiser states.
    grades_up_to = models.ForeignKey(
        Title, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("Awards grades up to")
    )

    applicant = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    pairing_officer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    sanction = models.CharField(max_length=10, choices=Sanction, default=Sanction.APPLIED)
    sanction_reason = models.TextField(blank=True)
    was_granted = models.BooleanField(default=False)  # once it has been public, it keeps its pages

    stated_arbiters: list[Arbiter] | None = None  # only on a copy that stands for a version of the report

    class Meta:
        ordering = ["-last_day", "-first_day", "code"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")),
                name="event_days_in_order",
                violation_error_message=_("The last day is before the first."),
            ),
            models.CheckConstraint(
                condition=(~models.Q(track=Track.OPEN) & models.Q(pseudonymous=False))
                | models.Q(track=Track.OPEN, title_level="", championship="", minutes__isnull=False),
                name="open_or_national",
                violation_error_message=_("An open event needs a time control, and can't be a title event."),
            ),
            models.CheckConstraint(
                condition=~models.Q(track=Track.UNRATED) | models.Q(title_level=""),
                name="unrated_gives_no_norms",
                violation_error_message=_("An unrated event can be neither a title event nor an open one."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def not_now(self) -> RefusalError:
        return RefusalError(_("That can't be done now. The event's state is: %s.") % self.get_sanction_display())

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def desk_url(self) -> str:
        return reverse("event_desk", args=[self.pk])

    @property
    def kind(self) -> Kind:
        if self.track == Track.OPEN:
            return Kind.GRADE if self.grades_up_to_id else Kind.OPEN
        if self.track == Track.UNRATED:
            return Kind.UNRATED
        return Kind.TITLE if self.title_level else Kind.RATED

    @property
    def is_self_run(self) -> bool:
        """Its organiser stands in for the sanction, the arbiters and the host unit."""
        return self.track == Track.OPEN

    @property
    def shows_ratings(self) -> bool:
        """The system whose ratings its players bring is switched on."""
        return is_on("open" if self.track == Track.OPEN else "national")

    @property
    def feeds_lists(self) -> bool:
        """Its results reach the national lists, and so its reports may rename and move players."""
        return self.track == Track.NATIONAL

    @property
    def is_unrated(self) -> bool:
        """The forms, the audit log and the stored details of a report state the choice of track as this tick."""
        return self.track == Track.UNRATED

    @is_unrated.setter
    def is_unrated(self, ticked: bool) -> None:
        if self.track != Track.OPEN:
            self.track = Track.UNRATED if ticked else Track.NATIONAL

    @property
    def period(self) -> Period:
        return Period.holding(self.last_day)

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook_for(self.period).rules

    @property
    def pool(self) -> Pool | None:
        return pool_of(self.minutes or 0, self.increment or 0, self.rulebook) if self.track == Track.OPEN else None

    @property
    def pool_name(self) -> str:
        return str(POOLS[self.pool]) if self.pool else ""

    @property
    def time_control(self) -> str:
        times = {"minutes": self.minutes or 0, "seconds": self.increment}
        if self.increment:
            return _("%(minutes)s min + %(seconds)s s") % times
        return _("%(minutes)s min each") % times if self.minutes else ""

    @property
    def deadline(self) -> date:
        return self.last_day + timedelta(days=self.rulebook.report_days)

    @property
    def arbiters(self) -> list[Arbiter]:
        """The chief comes first."""
        if self.stated_arbiters is not None:
            return self.stated_arbiters
        return [post.arbiter for post in self.posts.select_related("arbiter__user")] if self.pk else []

    def details(self, arbiters: Sequence[Arbiter]) -> dict[str, Any]:
        """The result is as a version of the report stores them."""
        values = {name: self.serializable_value(name) for name in DETAILS}
        return values | {"arbiters": [arbiter.pk for arbiter in arbiters]}

    def take_details(self, details: Mapping[str, Any]) -> None:
        """It works in memory, and apart from the arbiters."""
        for field in self._meta.fields:
            if field.name in details:
                setattr(self, field.attname, field.to_python(details[field.name]))
        self.is_unrated = details.get("is_unrated", self.is_unrated)
        vars(self).pop("rulebook", None)


class ArbiterPost(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="posts")
    arbiter = models.ForeignKey(Arbiter, models.PROTECT, related_name="posts")
    position = models.PositiveSmallIntegerField()  # 0 is the chief arbiter

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["event", "arbiter"], name="arbiter_once")]


class Report(StateMachine):
    """This is one numbered version of an event's report. Its content and details change only while it is a draft."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SIGNED = "signed", _("Signed, awaiting the host unit")
        SUBMITTED = "submitted", _("Awaiting review")
        RETURNED = "returned", pgettext_lazy("of a report", "Returned")
        APPROVED = "approved", _("Approved")
        SUPERSEDED = "superseded", _("Replaced by a later version")
        ABANDONED = "abandoned", _("Abandoned")

    MOVES = {
        State.DRAFT: {State.SIGNED, State.ABANDONED},
        State.SIGNED: {State.DRAFT, State.SUBMITTED, State.ABANDONED},
        State.SUBMITTED: {State.RETURNED, State.APPROVED, State.SUPERSEDED, State.ABANDONED},
        State.APPROVED: {State.SUPERSEDED},
    }

    OPEN = (State.DRAFT, State.SIGNED, State.SUBMITTED)
    LIVE = (*OPEN, State.APPROVED)

    event = models.ForeignKey(Event, models.PROTECT, related_name="reports")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    based_on = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    content = models.JSONField(default=dict)
    # The event's details as this version states them. Empty in a draft that has just those in force.
    details = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    edits = models.PositiveIntegerField(default=0)  # counts the saves, so that a signature is for what was seen
    authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    correction_reason = models.TextField(blank=True)
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)

    signed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    signed_at = models.DateTimeField(null=True)
    sent_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    sent_at = models.DateTimeField(null=True)
    reviewed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    review_note = models.TextField(blank=True)

    # As judged at approval. A later revision of a list doesn't reopen them.
    findings = models.JSONField(default=list)
    conditions = models.JSONField(default=list)
    result = models.OneToOneField(Result, models.PROTECT, null=True, related_name="+")  # none for an unrated event

    class Meta:
        ordering = ["event_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="report_number_once"),
            models.UniqueConstraint(
                fields=["event"], condition=models.Q(state__in=["draft", "signed", "submitted"]), name="one_open_report"
            ),
            models.UniqueConstraint(fields=["event"], condition=models.Q(state="approved"), name="one_approved_report"),
        ]

    def __str__(self) -> str:
        return f"{self.event} v{self.number}"

    def not_now(self) -> RefusalError:
        return RefusalError(_("That can't be done now. The report's state is: %s.") % self.get_state_display())

    @property
    def draft(self) -> Draft:
        return DRAFT_JSON.validate_python(self.content)

    @draft.setter
    def draft(self, draft: Draft) -> None:
        self.content = DRAFT_JSON.dump_python(draft, mode="json")

    @property
    def stated_event(self) -> Event:
        """It returns a copy of the event, with this version's details. It is to be read, never saved."""
        stated = copy(self.event)
        if self.details:
            stated.take_details(self.details)
            named = Arbiter.objects.select_related("user").in_bulk(self.details["arbiters"])
            stated.stated_arbiters = [named[key] for key in self.details["arbiters"]]
        return stated

    @property
    def was_approved(self) -> bool:
        return self.state in (self.State.APPROVED, self.State.SUPERSEDED) and self.reviewed_at is not None
