"""A list's rows and menus are written here: the template language would take most of the page's time over them."""

from collections.abc import Iterable, Mapping
from html import escape
from urllib.parse import quote

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext

from federation.names import romanised
from ratings.browsing import Row
from ratings.models import Revision

register = template.Library()
PODIUM = 3


def _moved(amount: int, up: str, down: str, tag: str) -> str:
    direction, sign = ("up", up) if amount > 0 else ("down", down) if amount < 0 else ("level", "")
    return f'<{tag} class="{direction}">{sign}{abs(amount)}</{tag}>'


@register.simple_tag
def entry_rows(rows: Iterable[Row], revision: Revision, full: bool) -> SafeString:
    players, in_english = reverse("player_search"), get_language() == "en"
    new = escape(pgettext("on a list", "new"))
    new = f'<span class="tag gold">{new}</span>' if revision.opening_id else ""
    html = []
    for entry, title, places_gained in rows:
        link = f"{players}{quote(entry.public_id, safe='')}/"
        pinyin = f' <small class="pinyin">{escape(romanised(entry.name))}</small>' if in_english else ""
        html.append(
            f'<tr><td class="number"><span class="rank{" podium" * (entry.rank <= PODIUM)}">{entry.rank}</span>'
            f"{_moved(places_gained, '▲', '▼', 'small') if places_gained else ''}</td>"
            f'<td class="text"><a href="{link}">{escape(entry.name)}{pinyin}</a> <small>{escape(title)}</small></td>'
            f'<td class="muted text">{escape(entry.unit)}</td>'
            f'<td class="number"><a href="{link}{revision.list_name}/"><b>{entry.rating}</b></a></td>'
            f'<td class="number">{new if entry.change is None else _moved(entry.change, "+", "−", "span")}</td>'
            + f'<td class="number wide-only muted">{entry.games}</td>' * bool(full)
            + "</tr>"
        )
    return mark_safe("\n".join(html))


@register.simple_tag
def options(labels: Mapping[str, str], chosen: str) -> SafeString:
    return mark_safe(
        "".join(
            f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(str(label))}</option>'
            for value, label in labels.items()
        )
    )
