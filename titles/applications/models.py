"""These models hold the routes to a title by placing, the applications, and the reviews of awarded titles."""

from collections.abc import Iterable
from datetime import date

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from federation.core.errors import RefusalError
from federation.register.models import Award, Player, Title, Unit
from titles.awards.models import Proposal
from titles.norms.models import Norm
from titles.rules.placings import Placing, Requirement
from tournaments.events.models import DAYS, Event

COUNT = [MinValueValidator(1), MaxValueValidator(999)]

PLACINGS_JSON = TypeAdapter(tuple[Placing, ...])


class Route(models.Model):
    """This is a way to a title by placing, open to championships that end within its dates."""

    title = models.ForeignKey(Title, models.PROTECT, related_name="+", verbose_name=_("Title"))
    championship = models.CharField(_("Championship"), max_length=20, choices=Event.Championship)
    group = models.CharField(_("Group"), max_length=1, choices=Event.Group)
    division = models.CharField(_("Men or women"), max_length=10, choices=Event.Division)
    places = models.PositiveSmallIntegerField(_("Lowest place that counts"), validators=COUNT)
    times = models.PositiveSmallIntegerField(_("Times needed"), default=1, validators=COUNT)
    years = models.PositiveSmallIntegerField(_("Within how many years"), null=True, blank=True, validators=COUNT)
    valid_from = models.DateField(_("In force from"), null=True, blank=True, validators=DAYS)
    valid_until = models.DateField(_("In force until"), null=True, blank=True, validators=DAYS)

    class Meta:
        ordering = ["-title__level", "title__for_women", "championship", "times", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(valid_from__lte=models.F("valid_until")),
                name="route_days_in_order",
                violation_error_message=_("The last day is before the first."),
            )
        ]

    def __str__(self) -> str:
        figures = {"places": self.places, "times": self.times, "years": self.years}
        if self.championship == Event.Championship.TEAM:
            place = gettext("a playing member of a top %(places)s team") % figures
        else:
            place = gettext("champion") if self.places == 1 else gettext("top %(places)s") % figures
        parts = [self.get_championship_display(), self.get_division_display(), self.get_group_display(), place]
        if self.times > 1:
            often = gettext("%(times)s times within %(years)s years") if self.years else gettext("%(times)s times")
            parts.append(often % figures)
        return " · ".join(parts)

    @property
    def requirement(self) -> Requirement:
        return Requirement(self.places, self.times, self.years)


class Application(Proposal):
    """This is by norms, from the player or the unit; or, with an `event`, proposed by the site for a placing in it."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SUBMITTED = "submitted", pgettext_lazy("of an application", "Submitted")
        RETURNED = "returned", pgettext_lazy("of an application", "Returned")
        ON_NOTICE = "on-notice", _("On public notice")
        APPROVED = "approved", pgettext_lazy("of an application", "Approved")
        REFUSED = "refused", pgettext_lazy("of an application", "Refused")
        WITHDRAWN = "withdrawn", pgettext_lazy("of an application", "Withdrawn")

    MOVES = {
        State.DRAFT: {State.SUBMITTED, State.WITHDRAWN},
        State.RETURNED: {State.SUBMITTED, State.WITHDRAWN},
        State.SUBMITTED: {State.RETURNED, State.ON_NOTICE, State.APPROVED, State.REFUSED, State.WITHDRAWN},
        State.ON_NOTICE: {State.SUBMITTED, State.RETURNED, State.APPROVED, State.REFUSED, State.WITHDRAWN},
    }

    UNDECIDED, AWARDED = State.SUBMITTED, State.APPROVED
    SENT_BACK = gettext_noop("Put an application back in the queue")
    EDITABLE = (State.DRAFT, State.RETURNED)
    WITH_STAFF = (State.SUBMITTED, State.ON_NOTICE)
    OPEN = (*EDITABLE, *WITH_STAFF)

    player = models.ForeignKey(Player, models.PROTECT, related_name="applications")
    title = models.ForeignKey(Title, models.PROTECT, related_name="+")
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")  # the player's, when it was sent
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT, db_index=True)
    moves = models.PositiveIntegerField(default=0)  # counts its changes, so that a decision is on what was seen
    applicant = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    applied_on = models.DateField(null=True)
    contact = models.CharField(_("Telephone or e-mail"), max_length=200, blank=True)
    statement = models.TextField(blank=True)
    norms = models.ManyToManyField(Norm, related_name="applications")

    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="proposals")
    route = models.ForeignKey(Route, models.PROTECT, null=True, related_name="proposals")
    placings_data = models.JSONField(default=list)
    lapsed = models.BooleanField(default=False)  # withdrawn by the site and not by a person

    notice_from = models.DateField(null=True)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    award = models.ForeignKey(Award, models.PROTECT, null=True, related_name="applications")

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "title"],
                condition=models.Q(event=None, state__in=["draft", "submitted", "returned", "on-notice"]),
                name="one_open_application",
            ),
            models.UniqueConstraint(
                fields=["player", "title", "event"], condition=models.Q(lapsed=False), name="one_proposal"
            ),
            models.CheckConstraint(
                condition=models.Q(state="approved", award__isnull=False)
                | (~models.Q(state="approved") & models.Q(award=None)),
                name="award_when_approved",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.title}"

    def not_now(self) -> RefusalError:
        return RefusalError(_("That can't be done now. The application's state is: %s.") % self.get_state_display())

    def get_absolute_url(self) -> str:
        return reverse("application", args=[self.pk])

    def move_to(self, state: str) -> None:
        super().move_to(state)
        self.moves += 1

    def set_notice(self, first_day: date | None, last_day: date | None) -> None:
        self.notice_from, self.notice_until = first_day, last_day

    def events(self) -> Iterable[Event]:
        if self.event_id:
            return Event.objects.filter(pk__in=[self.event_id, *(placing.event for placing in self.placings)])
        return [norm.event for norm in self.norms.all()]

    @property
    def basis(self) -> Award.Basis:
        return Award.Basis.PLACING if self.event_id else Award.Basis.NORMS

    @property
    def tone(self) -> str:
        return "gold" if self.state == self.State.ON_NOTICE else self.state

    @cached_property
    def placings(self) -> tuple[Placing, ...]:
        return PLACINGS_JSON.validate_python(self.placings_data)


class Attachment(models.Model):
    application = models.ForeignKey(Application, models.PROTECT, related_name="attachments")
    file = models.FileField(upload_to="applications/%Y", max_length=200)
    filename = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.filename


class TitleReview(models.Model):
    """This is a title whose evidence changed after the award. It stands until the title officer decides."""

    award = models.ForeignKey(Award, models.PROTECT, related_name="reviews")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    raised_on = models.DateField()
    settled_on = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["award", "event"], condition=models.Q(settled_on=None), name="one_open_doubt"
            )
        ]

    def __str__(self) -> str:
        return str(self.award)
