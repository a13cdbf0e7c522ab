import re
from datetime import date

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

# 15 or 18 digits, also once a spreadsheet has turned them into 1.10101E+17.
ID_CARD = re.compile(r"\d{15}|\d{17}[\dxX]|\d(\.\d+)?[eE]\+?1[47]")
GAPS = re.compile(r"[\s-]")
ADDRESS_SAFE = re.compile(r"[^\W_][\w.-]*")


def validate_public_id(value: str) -> None:
    if ID_CARD.fullmatch(GAPS.sub("", value)):
        raise ValidationError(
            _("This looks like an ID card number. IDs are public: leave it empty, and one will be generated."),
            code="id_card",
        )
    validate_code(value)


def validate_code(value: str) -> None:
    if not ADDRESS_SAFE.fullmatch(value):
        raise ValidationError(_("Begin with a letter or a digit, and use only letters, digits and . - _"), code="code")


def validate_past_date(value: date) -> None:
    if not date(1900, 1, 1) <= value <= timezone.localdate():
        raise ValidationError(_("Give a date between 1900 and today."), code="date")
