from typing import Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.register.models import Club, Player, Unit
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.events.models import Event
from tournaments.payments import rules

# A voided event was played, so its fees stand.
OFF = (Event.Sanction.CALLED_OFF, Event.Sanction.WITHDRAWN, Event.Sanction.REFUSED)
ANSWERS = "answers"  # in a lapsed entry, the primary keys of its answers


class PaymentTerms(models.Model):
    """The terms say how a competition's organiser is paid, and by when."""

    competition = models.OneToOneField(Competition, models.PROTECT, related_name="+")
    payee = models.CharField(_("Payee"), max_length=100)
    wechat_code = models.FileField(upload_to="collection-codes", max_length=200, blank=True)
    alipay_code = models.FileField(upload_to="collection-codes", max_length=200, blank=True)
    instructions = models.TextField(blank=True)  # bank details, or where to pay in cash
    pay_by = models.DateTimeField(null=True, blank=True)  # Empty means that no place lapses.
    refund_until = models.DateTimeField(null=True, blank=True)  # Empty means until the section's first day.

    def __str__(self) -> str:
        return str(self.competition)


class Bill(models.Model):
    """A bill is a family's, a club's or a unit's. With none of these, it is for a player entered by the organiser."""

    competition = models.ForeignKey(Competition, models.PROTECT, related_name="+")
    code = models.CharField(max_length=6, unique=True)  # One statement may have the money of several competitions.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+")
    unit = models.ForeignKey(Unit, models.PROTECT, null=True, related_name="+")
    invoice_title = models.CharField(_("Name on the invoice"), max_length=100, blank=True)
    tax_number = models.CharField(_("Tax number"), max_length=20, blank=True)
    # `settle` works these out from the charges and the payments, so that a list can be sorted and filtered by them.
    billed = models.BigIntegerField(default=0)
    waived = models.BigIntegerField(default=0)
    received = models.BigIntegerField(default=0)
    refunded = models.BigIntegerField(default=0)
    balance = models.BigIntegerField(default=0)  # negative while a refund is due

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("bill", args=[self.pk])

    @property
    def payer(self) -> str:
        if owner := self.account or self.club or self.unit:
            return owner.name
        return next((charge.player_name for charge in self.charges.all()), "")

    @property
    def outstanding(self) -> int:
        return max(self.balance, 0)

    @property
    def refund_due(self) -> int:
        return max(-self.balance, 0)

    @property
    def standing(self) -> str:
        has_paid = self.received > self.refunded
        if self.balance:
            return str(_("Refund due") if self.balance < 0 else _("Partly paid") if has_paid else _("Unpaid"))
        return str(_("Paid") if has_paid else _("Nothing to pay"))

    @property
    def tone(self) -> str:
        return "approved" if not self.balance else "applied" if self.balance > 0 else "refused"


class Charge(models.Model):
    """A charge is the fee for one place. It outlives its entry."""

    class Ending(models.TextChoices):
        WITHDRAWN = "withdrawn", pgettext_lazy("of an entry", "Withdrawn")
        LATE = "late", _("Withdrawn after the refund deadline")
        LAPSED = "lapsed", _("Lapsed unpaid")
        RESTORED = "restored", _("Lapsed, and entered again")

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="charges")
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")
    section = models.ForeignKey(Section, models.PROTECT, related_name="+")
    fee = models.PositiveIntegerField()
    first_fee = models.PositiveIntegerField()
    waiver = models.PositiveIntegerField(default=0)
    waiver_reason = models.TextField(blank=True)
    began_at = models.DateTimeField(default=timezone.now)
    # `settle` works these two out. A place can lapse only while it has an `unpaid_since`.
    owed = models.PositiveIntegerField(default=0)
    unpaid_since = models.DateTimeField(null=True, db_index=True)
    is_reminded = models.BooleanField(default=False)

    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    ended_at = models.DateTimeField(null=True)
    # Whose place it was, once the entry is gone.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    birth_date = models.DateField(null=True)
    lapsed_entry = models.JSONField(default=dict, encoder=DjangoJSONEncoder)  # its fields, to restore it from

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.bill} · {self.section}"

    @property
    def person(self) -> Player | None:
        player = self.entry.player if self.entry else self.player
        return player and player.kept

    @property
    def player_name(self) -> str:
        return (self.person or self.entry or self).name

    @property
    def is_off(self) -> bool:
        return self.section.event.sanction in OFF

    @property
    def line(self) -> rules.Line:
        is_late = self.ending == self.Ending.LATE
        return rules.Line(self.fee, self.first_fee, self.waiver, self.began_at, self.ended_at, is_late, self.is_off)


class Payment(models.Model):
    """A payment or a refund is never edited. A mistake is undone by one of the same kind with the opposite amount."""

    class Kind(models.TextChoices):
        PAYMENT = "payment", _("Payment")
        REFUND = "refund", _("Refund")

    class Method(models.TextChoices):
        WECHAT = "wechat", _("WeChat Pay")
        ALIPAY = "alipay", _("Alipay")
        BANK = "bank", _("Bank transfer")
        CASH = "cash", _("Cash")

    bill = models.ForeignKey(Bill, models.PROTECT, related_name="payments")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()
    method = models.CharField(max_length=10, choices=Method)
    paid_at = models.DateTimeField()  # the start of its day, where only the day is known
    number = models.PositiveIntegerField(null=True)  # of its receipt, counted in the competition
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    reference = models.CharField(max_length=100, blank=True)
    payer = models.TextField(blank=True)
    note = models.TextField(blank=True)
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.bill} · {self.receipt_number}" if self.number else str(self.bill)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A payment is never edited. Reverse it instead.")
        super().save(*args, **kwargs)

    @property
    def receipt_number(self) -> str:
        return f"{self.bill.competition_id}-{self.number:04}" if self.number else ""

    @property
    def label(self) -> str:
        if self.reverses_id:
            return str(_("Payment reversed") if self.kind == self.Kind.PAYMENT else _("Refund reversed"))
        return str(self.get_kind_display())

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def movement(self) -> rules.Movement:
        return rules.Movement(self.amount if self.kind == self.Kind.PAYMENT else -self.amount, self.paid_at)


class ImportedRow(models.Model):
    """This statement's row made its payment, or showed one that had been confirmed by hand."""

    fingerprint = models.CharField(max_length=64, unique=True)
    payment = models.OneToOneField(Payment, models.PROTECT, related_name="imported_row")

    def __str__(self) -> str:
        return self.fingerprint
