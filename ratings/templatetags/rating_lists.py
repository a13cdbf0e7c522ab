"""A list's rows and menus are written here: the template language would take most of the page's time over them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext

from federation.core.names import romanised
from federation.register.queries.players import latin_names
from federation.web.context import fixed_url
from ratings.imported_lists.queries import published_lists
from ratings.national.lists.forms import ListFilterForm
from ratings.national.lists.queries import ListPageRow
from ratings.national.models import Revision

register = template.Library()
register.simple_tag(published_lists, name="imported_lists")
PODIUM = 3
_escaped = lru_cache(maxsize=1000)(escape)  # for the few names of units and titles


@lru_cache(maxsize=5000)
def _moved(amount: int, up: str, down: str, tag: str) -> str:
    direction, sign = ("up", up) if amount > 0 else ("down", down) if amount < 0 else ("level", "")
    return f'<{tag} class="{direction}">{sign}{abs(amount)}</{tag}>'


@register.simple_tag
def entry_rows(rows: Iterable[ListPageRow], revision: Revision, full: bool) -> SafeString:
    players, in_english = fixed_url("player_search"), get_language() == "en"
    new = escape(pgettext("on a list", "new"))
    new = f'<span class="tag gold">{new}</span>' if revision.opening_id else ""
    which = "" if revision.is_current else f"?revision={revision.number}"
    html, latin = [], latin_names() if in_english else {}
    for entry, title, places_gained in rows:
        # Most have only letters and digits. An ID may also have . - _
        name = entry.name if entry.name.isalnum() else escape(entry.name)
        link = f"{players}{entry.public_id if entry.public_id.isalnum() else escape(entry.public_id)}/"
        pinyin = ""
        if in_english:
            spelled = latin.get((entry.public_id, entry.name)) or romanised(entry.name)
            pinyin = f' <small class="pinyin">{escape(spelled)}</small>'
        html.append(
            f'<tr><td class="number"><span class="rank{" podium" * (entry.rank <= PODIUM)}">{entry.rank}</span>'
            f"{_moved(places_gained, '▲', '▼', 'small') if places_gained else ''}</td>"
            f'<td class="text"><a href="{link}">{name}{pinyin}</a> <small>{_escaped(title)}</small></td>'
            f'<td class="muted text">{_escaped(entry.unit)}</td>'
            f'<td class="number"><a href="{link}{revision.list_name}/{which}"><b>{entry.rating}</b></a></td>'
            f'<td class="number">{new if entry.change is None else _moved(entry.change, "+", "−", "span")}</td>'
            + f'<td class="number wide-only muted">{entry.games}</td>' * bool(full)
            + "</tr>"
        )
    return mark_safe("\n".join(html))


@register.simple_tag
def tabs(links: Iterable[tuple[object, str, bool]]) -> SafeString:
    current = ' aria-current="true"'
    return mark_safe("".join(f'<a href="{escape(to)}"{current * on}>{escape(str(text))}</a>' for text, to, on in links))


@register.simple_tag
def filter_menus(form: ListFilterForm) -> SafeString:
    return mark_safe(
        "".join(
            f'<div class="field"><label for="filter-{name}">{escape(label)}</label>'
            f'<select id="filter-{name}" name="{name}">{_options(labels, chosen)}</select></div>'
            for name, label, labels, chosen in form.menus()
        )
    )


def _options(labels: Mapping[str, object], chosen: str) -> str:
    return "".join(
        f'<option value="{_escaped(value)}"{" selected" * (value == chosen)}>{_escaped(str(label))}</option>'
        for value, label in (("", gettext("All")), *labels.items())
    )
