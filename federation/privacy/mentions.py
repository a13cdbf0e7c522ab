"""Finding a person's name in text and in files, however it was typed."""

import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import and_, or_
from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from federation.core.names import HAN, name_key
from federation.core.traditional import to_traditional

PADDING = "[ \u3000·•・]*"
ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16-le", "utf-16-be")
UNSEARCHABLE = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff")
MAX_UNPACKED = 500 * 2**20
END_OF_CELL, TAG = re.compile(r"</(si|c|td|text:p|w:p)>"), re.compile(r"<[^<>]*>")


def _forms(character: str) -> set[str]:
    return {character, name_key(character) or character, to_traditional(character)}


def _pattern(name: str) -> str:
    if HAN.search(name):
        letters = re.sub(PADDING, "", name)
        return PADDING.join(f"[{re.escape(''.join(sorted(_forms(each))))}]" for each in letters)
    # Not as a part of a word: Ran Ge is not in "range".
    return "(?<![A-Za-z0-9])" + "[ ,]+".join(map(re.escape, name.split())) + "(?![A-Za-z0-9])"


class Mentions:
    def __init__(self, names: Iterable[str], longer_names: Iterable[str] = ()) -> None:
        """`longer_names` are of other people and things, and hold one of `names`: 王伟明 is not 王伟."""
        self.names = sorted({name for name in names if len(name) > 1}, key=len, reverse=True)
        self._own = "|".join(map(_pattern, self.names)) or "(?!)"
        self._own_anywhere = re.compile(self._own, re.I)
        others = (name for name in longer_names if not self.is_name(name) and self.may_be_in(name))
        skipped = "|".join(map(_pattern, sorted(set(others), key=len, reverse=True))) or "(?!)"
        self._any = re.compile(f"{skipped}|(?P<own>{self._own})", re.I)

    def is_name(self, text: str) -> bool:
        return bool(re.fullmatch(self._own, text.strip(), re.I))

    def are_in(self, text: str) -> bool:
        return self.may_be_in(text) and any(found["own"] for found in self._any.finditer(text))

    def may_be_in(self, value: object) -> bool:
        """It looks at all the texts in a JSON value, and doesn't rule out the longer names."""
        if isinstance(value, dict | list):
            return any(map(self.may_be_in, value.values() if isinstance(value, dict) else value))
        return isinstance(value, str) and bool(self._own_anywhere.search(value))

    def replaced(self, text: str, stand_in: str) -> str:
        return self._any.sub(lambda found: stand_in if found["own"] else found[0], text)

    def likely_rows(self, rows: QuerySet[Any], field: str) -> QuerySet[Any]:
        """It narrows the search in the database. SQLite stores JSON with escapes, and PostgreSQL without."""

        def has(forms: Iterable[str]) -> Q:
            spellings = {text for form in forms for text in (form, json.dumps(form)[1:-1])}
            return reduce(or_, (Q(as_text__icontains=text) for text in sorted(spellings)))

        def has_name(name: str) -> Q:
            parts = map(_forms, "".join(HAN.findall(name))) if HAN.search(name) else ([word] for word in name.split())
            return reduce(and_, map(has, parts))

        found = reduce(or_, map(has_name, self.names), Q(pk__in=[]))
        return rows.alias(as_text=Cast(field, TextField())).filter(found)

    def are_in_file(self, data: bytes) -> bool:
        """Text, web pages and office files can be searched. Pictures and PDFs can't."""
        if data.startswith(UNSEARCHABLE):
            return False
        try:
            return any(map(self.are_in, _texts(data)))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
            return True  # an archive that can't be searched may hold the name


def _texts(data: bytes) -> Iterator[str]:
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise zipfile.BadZipFile
            for member in archive.namelist():
                yield _without_markup(archive.read(member).decode(errors="ignore"))
        return
    for encoding in ENCODINGS:
        text = data.decode(encoding, errors="replace")
        yield text
        if "&#" in text or "</" in text:
            yield _without_markup(text)
    yield data[1:].decode("utf-16-le", errors="replace")  # an XLS file's text may begin at any byte


def _without_markup(text: str) -> str:
    return html.unescape(TAG.sub("", END_OF_CELL.sub("\n", text)))
