"""A cell that can't be read is explained in the words that the file or the typist used."""

import re

from federation.core.findings import Finding, Place, error

KEPT_AS_WRITTEN = re.compile(r"(?:[0-9]+[rb:]|bye)?\?([^;]+)")  # how a reader stores what it could not read
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}|\d\d?/\d\d?/\d\d|(?:\d+年)?\d+月(?:\d+日)?"
    rf"|\d\d?[- ]{MONTH}|{MONTH}[- ]\d\d?",
    re.IGNORECASE,
)


def unreadable_result(cell: str, place: Place) -> Finding:
    kept = KEPT_AS_WRITTEN.search(cell)
    text = kept[1] if kept else cell
    return error("unreadable_result.date" if DATE.match(text) else "unreadable_result", place, text=text)
