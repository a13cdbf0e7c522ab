"""Built into every template."""

from datetime import date, datetime
from decimal import Decimal

from django import template
from django.conf import settings
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language

from federation import figures, wording
from federation.names import romanised

register = template.Library()
register.filter("in_words", wording.in_words)
register.filter("with_half", figures.with_half)
register.filter("plain", figures.plain)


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
    """A player's name, with its pinyin on English pages."""
    name = str(person)
    pinyin = romanised(name) if get_language() == "en" else ""
    return format_html('<span lang="zh">{}</span> <small class="pinyin">{}</small>', name, pinyin) if pinyin else name


@register.simple_tag
def language_links() -> list[tuple[str, str, str]]:
    return [(code, "EN" if code == "en" else name[:2], name) for code, name in settings.LANGUAGES]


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
    """An audit row's detail, which is a value or a pair of old and new."""
    if isinstance(value, list) and len(value) == 2:
        old, new = ("—" if side in (None, "") else side for side in value)
        return f"{old} → {new}"
    return str(value)
