"""Typst sets the PDFs. Data goes in as JSON, so that users' text is never markup."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

import typst
from django.template.loader import get_template
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError

# Old registers keep rare characters at private codes, where each font has a different glyph.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
# What our own fonts are sure to have. For anything else, Typst is asked.
COMMON = re.compile("[ -~\n\r\t\u3000-\u3011\u4e00-\u9fa5\uff01-\uff5e·×–—‘’“”…½−→]+")
SUBSTITUTE = "〓"  # the printer's mark for a missing character
NOT_DISPLAYED = re.compile(r"the text `?\"(.+?)\"`? could not be displayed")
LAYOUTS_KEPT = 10
LONG_TEXT = 10_000  # characters of data, whose layout takes tens of megabytes
MAX_TRIES = 20  # each finds one missing character


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"


def _not_displayed(fault: typst.TypstError) -> str:
    """It returns the text that no font has, if that was the fault. Typst gives some characters as escapes."""
    found = NOT_DISPLAYED.search(str(fault))
    return re.sub(r"\\u\{([0-9a-f]+)\}", lambda escape: chr(int(escape[1], 16)), found[1]) if found else ""


def _compile(template: str, text: str, **output: Any) -> bytes:
    source = Path(get_template(template).origin.name)  # type: ignore[attr-defined]
    pdf = typst.compile(
        str(source),
        root=str(source.parents[template.count("/")]),
        font_paths=[str(files("pylopdf_fonts_zh_cn"))],
        sys_inputs={"data": text},
        **(output or {"pdf_standards": "a-2b"}),  # PDF/A makes a missing glyph an error, where a plain PDF prints a box
    )
    if len(text) > LONG_TEXT:
        _free_layouts()
    return cast(bytes, pdf)


def _free_layouts() -> None:
    """Typst keeps the layouts of its last few documents, and only setting more of them makes it let go."""
    for _run in range(LAYOUTS_KEPT + 1):
        typst.compile(b"", ignore_system_fonts=True)


@lru_cache(maxsize=1000)
def _lacking_a_glyph(characters: frozenset[str]) -> frozenset[str]:
    """Past `MAX_TRIES` missing ones, the rest are taken to be missing too."""
    left = set(characters)
    for _try in range(MAX_TRIES):
        try:
            if left:
                _compile("federation/core/characters.typ", json.dumps(sorted(left)))
            return characters - left
        except typst.TypstError as fault:
            left -= set(_not_displayed(fault)) & left or left
    return characters


def unprintable(text: str) -> list[str]:
    """It returns the characters that a PDF shows as a substitute."""
    rare = frozenset(COMMON.sub("", text))
    private = frozenset(filter(PRIVATE_USE.match, rare))
    return sorted(private | _lacking_a_glyph(rare - private))


def unprintable_warning(text: str) -> str:
    """It is for someone who is typing a name. Empty if all of it can be printed."""
    return warning_of_unprintable(found) if (found := unprintable(text)) else ""


def warning_of_unprintable(characters: Iterable[str]) -> str:
    """It gives the codes, because the reader's screen may lack the characters too."""
    message = _("“%(characters)s” can't be printed, so PDFs show %(mark)s instead. Retype it as a standard character.")
    shown = " ".join(f"{character} ({_code(character)})" for character in characters)
    return message % {"characters": shown, "mark": SUBSTITUTE}


def render_png(template: str, data: dict[str, Any]) -> bytes:
    """The template must make one page."""
    return render_pdf(template, data, format="png", ppi=254)


def render_pdf(template: str, data: dict[str, Any], **output: Any) -> bytes:
    """A character that can't be printed becomes a mark with its code, which the footer explains."""
    text = json.dumps(data, default=str, ensure_ascii=False)
    if missing := unprintable(text):
        note = _("%s stands for a character that can't be printed") % SUBSTITUTE
        text = json.dumps({**data, "footer": f"{data.get('footer', '')} · {note}"}, default=str, ensure_ascii=False)
        text = text.translate({ord(character): f"{SUBSTITUTE}[{_code(character)}]" for character in missing})
    try:
        return _compile(template, text, **output)
    except typst.TypstError as fault:
        if lacking := _not_displayed(fault):  # characters that fail only in combination
            message = _("No font on the server has “%s”, so the PDF was not made. Ask the administrator to add one.")
            raise RefusalError(message % f"{lacking} ({' '.join(map(_code, lacking))})") from fault
        raise
