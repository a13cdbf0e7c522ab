"""The titles' PDFs carry Chinese and English side by side, whatever the language of the page."""

from collections.abc import Callable
from typing import Any

from django.utils import translation

from federation.site.models import Federation


def both(text: Any) -> list[str]:
    """`text` is a lazy string, a title, or a function that gives the words."""
    words: Callable[[], Any] = text if callable(text) else lambda: text
    found = []
    for language in ("zh-hans", "en"):
        with translation.override(language):
            found.append(str(words()))
    return found


def inline(text: Any) -> str:
    return " ".join(dict.fromkeys(both(text)))


def stacked(text: Any) -> str:
    return "\n".join(dict.fromkeys(both(text)))


def sheet(title: Any, subtitle: str, facts: list[tuple[Any, Any]]) -> dict[str, Any]:
    return {
        "title": inline(title),
        "subtitle": subtitle,
        "footer": Federation.objects.get().name,
        "facts": [[inline(label), inline(value)] for label, value in facts],
    }
