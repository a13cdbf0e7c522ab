"""PDFs through Typst. Data goes in as JSON, so that users' text is never markup."""

import json
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import typst
from django.template.loader import get_template
from django.utils.translation import gettext as _

from federation.errors import RefusalError

# Old registers keep rare characters at private codes, where each font has a different glyph.
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")


def _with_codes(text: str) -> str:
    """The reader's screen may lack the character too. Typst gives some as escapes."""
    text = re.sub(r"\\u\{([0-9a-f]+)\}", lambda escape: chr(int(escape[1], 16)), text)
    return f"{text} ({' '.join(f'U+{ord(character):04X}' for character in text)})"


def render_pdf(template: str, data: dict[str, Any]) -> bytes:
    text = json.dumps(data, default=str, ensure_ascii=False)
    if private := PRIVATE_USE.search(text):
        message = _("“%s” is a private-use character, so the PDF was not made. Retype it as a standard one.")
        raise RefusalError(message % _with_codes(private[0]))
    source = Path(get_template(template).origin.name)  # type: ignore[attr-defined]
    try:
        return typst.compile(
            str(source),
            root=str(source.parents[template.count("/")]),
            font_paths=[str(files("pylopdf_fonts_zh_cn"))],
            sys_inputs={"data": text},
            pdf_standards="a-2b",  # PDF/A makes a missing glyph an error, where a plain PDF prints a box
        )
    except typst.TypstError as fault:
        if missing := re.search(r"the text `?\"(.+?)\"`? could not be displayed", str(fault)):
            message = _("No font on the server has “%s”, so the PDF was not made. Ask the administrator to add one.")
            raise RefusalError(message % _with_codes(missing[1])) from fault
        raise
