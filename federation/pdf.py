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


def render_pdf(template: str, data: dict[str, Any]) -> bytes:
    source = Path(get_template(template).origin.name)  # type: ignore[attr-defined]
    try:
        return typst.compile(
            str(source),
            root=str(source.parents[template.count("/")]),
            font_paths=[str(files("pylopdf_fonts_zh_cn"))],
            sys_inputs={"data": json.dumps(data, default=str)},
            pdf_standards="a-2b",  # PDF/A makes a missing glyph an error, where a plain PDF prints a box
        )
    except typst.TypstError as fault:
        if missing := re.search(r"the text `?\"(.+?)\"`? could not be displayed", str(fault)):
            message = _("No font on the server has “%s”, so the PDF was not made. Ask the administrator to add one.")
            raise RefusalError(message % missing[1]) from fault
        raise
