"""The key under which differently written column headings compare equal."""

import re
import unicodedata

from federation.names import name_key

HINT = re.compile(r"(?<=[^\s*])(?:\s*(?:[(\[【][^()\[\]【】]*[)\]】]|[*:]))+$")
LONGEST = 200


def header_key(text: str) -> str:
    """The same for `Red_Unit`, `red unit *` and `red-unit (optional)`, and for 单位 and 單　位."""
    plain = unicodedata.normalize("NFKC", text[:LONGEST]).strip()
    return name_key(re.sub(r"[_\-]", "", HINT.sub("", plain)))
