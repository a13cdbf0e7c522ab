import re
import unicodedata
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DayField, UploadField, YuanField, text_box
from federation.core.photos import MAX_PHOTO_BYTES
from tournaments.competitions.forms.competitions import moment_field
from tournaments.payments.models import Bill, Payment, PaymentTerms
from tournaments.payments.services.terms import CODES

TAX_NUMBER = re.compile(r"[0-9A-Z]{15,20}")


def _picture(label: Any) -> UploadField:
    return UploadField(MAX_PHOTO_BYTES, label=label, required=False, widget=forms.FileInput({"accept": "image/*"}))


class TermsForm(forms.ModelForm):
    new_wechat_code = _picture(_("WeChat collection code (a picture)"))
    drop_wechat_code = forms.BooleanField(label=_("Remove the WeChat code"), required=False)
    new_alipay_code = _picture(_("Alipay collection code (a picture)"))
    drop_alipay_code = forms.BooleanField(label=_("Remove the Alipay code"), required=False)
    instructions = text_box(
        _("Bank details, or another way to pay"),
        required=False,
        help_text=_("The account’s name, the bank and the number. Only those who have a bill see this."),
    )
    pay_by = moment_field(
        _("Payment deadline"),
        _(
            "A place for which no payment is recorded lapses then, so import your statement first. "
            "A late entry gets 24 hours. Leave it empty, and none lapses."
        ),
    )
    refund_until = moment_field(
        _("Refund deadline"),
        _("What was paid for a place that is withdrawn later is kept. Leave it empty for the start of the first day."),
    )

    field_order = ["payee", *(f"{action}_{name}" for name in CODES for action in ("new", "drop"))]

    class Meta:
        model = PaymentTerms
        fields = ["payee", "instructions", "pay_by", "refund_until"]
        help_texts = {"payee": _("Who receives the money. The name is on bills and receipts.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in CODES:
            if getattr(self.instance, name):
                self.fields[f"new_{name}"].help_text = _("Leave it empty to keep the file that you sent.")
            else:
                del self.fields[f"drop_{name}"]

    def pictures(self) -> dict[str, bytes]:
        data = self.cleaned_data
        dropped = {name: b"" for name in CODES if data.get(f"drop_{name}")}
        return dropped | {name: file.read() for name in CODES if (file := data[f"new_{name}"])}


class RefundForm(forms.Form):
    amount = YuanField(label=_("Amount (yuan)"))
    method = forms.ChoiceField(label=_("Paid by"), choices=Payment.Method.choices)
    note = forms.CharField(label=_("Note"), required=False, max_length=200, help_text=_("The payer sees this."))


class PaymentForm(RefundForm):
    day = DayField(label=_("Day of the payment"), initial=timezone.localdate)

    field_order = ["amount", "method", "day"]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate():
            raise forms.ValidationError(_("This day is in the future."))
        return day

    def payment(self, bill: Bill) -> Payment:
        data = self.cleaned_data
        paid_at = datetime.combine(data["day"], time(), timezone.get_default_timezone())
        return Payment(bill=bill, amount=data["amount"], method=data["method"], note=data["note"], paid_at=paid_at)


class WaiverForm(forms.Form):
    amount = YuanField(label=_("Amount waived (yuan)"), required=False, help_text=_("0 takes the waiver back."))
    reason = text_box(_("Reason"), rows=2, max_length=200, help_text=_("The payer sees this."))


class InvoiceForm(forms.ModelForm):
    tax_number = forms.CharField(
        label=_("Tax number"), required=False, max_length=40, help_text=_("A private person needs none.")
    )

    class Meta:
        model = Bill
        fields = ["invoice_title", "tax_number"]

    def clean_tax_number(self) -> str:
        number = "".join(unicodedata.normalize("NFKC", self.cleaned_data["tax_number"]).upper().split())
        if number and not TAX_NUMBER.fullmatch(number):
            raise forms.ValidationError(_("A tax number has 15 to 20 digits and letters, usually 18."))
        if number and not self.cleaned_data.get("invoice_title"):
            raise forms.ValidationError(_("Give the name on the invoice too."))
        return number


class StatementOptionsForm(forms.Form):
    is_all_received = forms.BooleanField(
        label=_("Every row is money received"),
        required=False,
        help_text=_("Only for a list that doesn’t tell money in from money out."),
    )
