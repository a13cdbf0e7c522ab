"""These tags and filters are built into every template."""

from datetime import date, datetime
from decimal import Decimal

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language

from federation.core import money, numbers
from federation.core.names import romanised
from federation.core.wording import in_words
from federation.register.models import Player
from federation.register.queries.players import latin_names

register = template.Library()
register.filter("in_words", in_words)
register.filter("with_half", numbers.with_half)
register.filter("plain", numbers.plain)
register.filter("yuan", money.with_symbol)


@register.filter
def hundredths(value: int | None) -> str:
    return "" if value is None else f"{Decimal(value) / 100:.2f}"


def _signed(value: int, text: str) -> str:
    direction, sign = ("up", "+") if value > 0 else ("down", "−") if value < 0 else ("level", "")
    return format_html('<span class="{}">{}{}</span>', direction, sign, text)


@register.filter
def signed(value: int | str | None) -> str:
    """A template hands over "" for a figure of something that is missing."""
    return _signed(value, str(abs(value))) if isinstance(value, int) else ""


@register.filter
def signed_hundredths(value: int | str | None) -> str:
    return _signed(value, hundredths(abs(value))) if isinstance(value, int) else ""


@register.filter
def named(person: object) -> str:
    """It returns a name, with its Latin form on English pages. It takes a player, a row with a name and an ID, or
    a bare name."""
    name = getattr(person, "name", None) or str(person)
    if get_language() != "en":
        return name
    if isinstance(person, Player):
        pinyin = person.latin
    else:
        public_id = getattr(person, "public_id", None) or getattr(person, "id", "")
        pinyin = (latin_names().get((str(public_id), name)) if public_id else "") or romanised(name)
    return format_html('<span lang="zh">{}</span> <small class="pinyin">{}</small>', name, pinyin) if pinyin else name


@register.filter
def day(value: date | None) -> str:
    """ISO dates read the same in every language."""
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    return value.isoformat() if value else ""


@register.filter
def moment(value: datetime | None) -> str:
    return f"{timezone.localtime(value):%Y-%m-%d %H:%M}" if value else ""


@register.filter
def before_and_after(value: object) -> str:
    """It returns an audit row's detail, which is a value or a pair of old and new."""
    if isinstance(value, list) and len(value) == 2:
        old, new = ("—" if side in (None, "") else side for side in value)
        return f"{old} → {new}"
    return str(value)
