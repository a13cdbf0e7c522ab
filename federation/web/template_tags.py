"""Built into every template."""

from datetime import date, datetime
from decimal import Decimal
from functools import cache
from urllib.parse import quote

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.base import FilterExpression, Parser, Token
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from federation.core import numbers
from federation.core.names import romanised
from federation.core.wording import in_words
from federation.register.models import Player
from federation.register.queries.players import latin_names

MAX_KEPT = 200

register = template.Library()
register.filter("in_words", in_words)
register.filter("with_half", numbers.with_half)
register.filter("plain", numbers.plain)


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
    """A name, with its Latin form on English pages. It takes a player, a row with a name and an ID, or a bare name."""
    name = getattr(person, "name", None) or str(person)
    if get_language() != "en":
        return name
    if isinstance(person, Player):
        pinyin = person.latin
    else:
        public_id = getattr(person, "public_id", None) or getattr(person, "id", "")
        pinyin = (latin_names().get((str(public_id), name)) if public_id else "") or romanised(name)
    return format_html('<span lang="zh">{}</span> <small class="pinyin">{}</small>', name, pinyin) if pinyin else name


@cache
def _other_languages(current: str) -> str:
    """Their links, with a gap for the page to return to."""
    others = ((code, name) for code, name in settings.LANGUAGES if code != current)
    links = ((c, name, reverse("switch_language", args=[c]), "EN" if c == "en" else name[:2]) for c, name in others)
    return format_html_join("", '<a lang="{}" rel="nofollow" title="{}" href="{}?next={{0}}">{}</a>', links)


@register.simple_tag
def language_links(request: HttpRequest | None) -> str:
    return format_html(_other_languages(get_language()), quote(request.get_full_path() if request else "/"))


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


class OnceNode(template.Node):
    def __init__(self, nodelist: template.NodeList, varying: list[FilterExpression]) -> None:
        self.nodelist, self.varying = nodelist, varying
        self.rendered: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = (get_language(), *(each.resolve(context) for each in self.varying))
        if (html := self.rendered.get(key)) is None:
            if len(self.rendered) >= MAX_KEPT:
                self.rendered.clear()
            html = self.rendered[key] = self.nodelist.render(context)
        return html


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    """`{% once a b %}…{% endonce %}`: wording and links that depend on nothing but the language and these values.

    Django's `cache` tag does the same, but hashes and unpickles for longer than such short parts take to render.
    """
    nodelist = parser.parse(("endonce",))
    parser.delete_first_token()
    return OnceNode(nodelist, [parser.compile_filter(name) for name in token.split_contents()[1:]])
