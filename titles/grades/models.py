from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from pydantic import TypeAdapter

from federation.register.models import Award, Player, Title
from federation.site.dated_tables.models import DatedTable
from titles.awards.models import Proposal
from titles.rules.promotions import PromotionRules, Score
from tournaments.events.models import Event

TABLE_JSON = TypeAdapter(PromotionRules)
SCORE_JSON = TypeAdapter(Score)


class PromotionTable(DatedTable):
    """An event goes by the table in force on its first day."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.valid_from or gettext("For every day"))

    @cached_property
    def table(self) -> PromotionRules:
        return TABLE_JSON.validate_python(self.data)

    @property
    def content(self) -> object:
        return self.table


class Promotion(Proposal):
    """This is a grade that a player has earned in an event, or had earned before a correction."""

    class State(models.TextChoices):
        PROPOSED = "proposed", pgettext_lazy("of a promotion", "Proposed")
        ON_NOTICE = "on-notice", _("On public notice")
        AWARDED = "awarded", pgettext_lazy("of a promotion", "Awarded")
        REFUSED = "refused", pgettext_lazy("of an application", "Refused")
        LAPSED = "lapsed", _("Proposal closed")

    MOVES = {
        State.PROPOSED: {State.ON_NOTICE, State.AWARDED, State.REFUSED, State.LAPSED},
        State.ON_NOTICE: {State.PROPOSED, State.AWARDED, State.REFUSED, State.LAPSED},
        State.AWARDED: {State.PROPOSED, State.LAPSED},  # once the grade is revoked
        State.REFUSED: {State.PROPOSED},
        State.LAPSED: {State.PROPOSED},
    }

    UNDECIDED, AWARDED = State.PROPOSED, State.AWARDED
    SENT_BACK = gettext_noop("Proposed a promotion again")
    OPEN = (State.PROPOSED, State.ON_NOTICE)

    event = models.ForeignKey(Event, models.PROTECT, related_name="promotions")
    player = models.ForeignKey(Player, models.PROTECT, related_name="promotions")
    title = models.ForeignKey(Title, models.PROTECT, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED, db_index=True)
    is_earned = models.BooleanField(default=True)  # by the results as they now stand

    held = models.ForeignKey(Title, models.PROTECT, null=True, related_name="+")  # on the first day
    score_data = models.JSONField()
    percent_needed = models.DecimalField(max_digits=5, decimal_places=2)
    uncapped = models.ForeignKey(Title, models.PROTECT, related_name="+")  # before the ceiling lowered it

    award = models.ForeignKey(Award, models.PROTECT, null=True, related_name="promotions")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} · {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("promotions", args=[self.event_id])

    def events(self) -> list[Event]:
        return [self.event]

    @property
    def score(self) -> Score:
        return SCORE_JSON.validate_python(self.score_data)

    @property
    def is_revoked(self) -> bool:
        return bool(self.award and self.award.revoked_on)

    @property
    def can_be_proposed_again(self) -> bool:
        return self.is_earned and (self.state == self.State.REFUSED or self.is_revoked)


class CertificateBatch(models.Model):
    """This is one printing of a competition's certificates. It is kept for a day, and can be made again at any time."""

    class Order(models.TextChoices):
        GROUP = "group", _("By group")
        CLUB = "club", _("By club")

    event = models.ForeignKey(Event, models.PROTECT, related_name="+")  # any of the competition's
    order = models.CharField(_("Order of the pages"), max_length=5, choices=Order, default=Order.GROUP)
    text_only = models.BooleanField(_("Only the text, for printed stock"), default=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    pages = models.PositiveIntegerField(default=0)
    piles = models.JSONField(default=list)  # each group's or club's name, first page and last page
    unprintable = models.JSONField(default=list)  # the keys of the players who were left out

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return str(self.event)

    @property
    def file_key(self) -> str:
        """The key of its PDF has the time too, because a restored backup gives out the same primary keys again."""
        return f"certificates-{self.pk}-{int(self.created_at.timestamp())}"
