"""Characters that show nothing, or that turn the text after them around, are never kept."""

import re

# Tabs and line ends part cells and lines. NUL is refused or dropped where it comes in.
CONTROLS = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
ODD_BREAKS = re.compile("[\x0b\x0c\x85\u2028\u2029]")


def without_controls(text: str) -> str:
    return text if text.isprintable() else ODD_BREAKS.sub(" ", CONTROLS.sub("", text))
