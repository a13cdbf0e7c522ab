"""A text file is decoded, and then split into cells."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

import chardet
import clevercsv

from federation.core.findings import Place, UnreadableError, error
from federation.core.tables.controls import without_controls
from federation.core.tables.kinds import wrong_kind
from federation.core.tables.pages import is_page, read_page
from federation.core.tables.sheet import Sheet, packed_rectangle, rectangular
from federation.core.tables.spaces import split_at_spaces

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp950", "cp1252")
# Windows' Big5 (cp950) has one sign that Hong Kong's lacks. The other pair is a character in GB18030 and in both.
CP950_EURO, COMMON_PAIR = b"\xa3\xe1", b"\xa3\xb0"
SEPARATORS = list(",\t;|，；｜")
FULL_WIDTH = {",": "，", ";": "；", "|": "｜"}
CELLS_SHARED = 100_000
PACKED_FROM = 10_000_000  # characters
SAMPLE_CHARACTERS = 50_000
SAMPLE_LINES = 200
LONG_WORD = re.compile(r'[^\s,;|，；｜"]{200,}')
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
GUARDED_FORMULA = re.compile(r"'+[=+\-@\t\r]")
LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")  # StringIO would copy the text, at four bytes a character
UNSEEN = str.maketrans("", "", "\0\ufeff")
END = "\0"  # never in decoded text


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """It returns the text, and the encoding that it was read in."""
    detected = encoding or _detected(data)
    if not detected:
        raise UnreadableError(error("wrong_kind_of_file.unknown"))
    try:
        text = without_controls(data.decode(detected).translate(UNSEEN))
    except LookupError as cause:
        raise UnreadableError(error("wrong_encoding.unknown", encoding=detected, known=", ".join(ENCODINGS))) from cause
    except UnicodeError as cause:
        line = data.count(b"\n", 0, getattr(cause, "start", 0)) + 1
        raise UnreadableError(error("wrong_encoding", Place(str(line)), encoding=detected)) from cause
    if not text.strip():
        raise UnreadableError(error("empty_file"))
    if text.lstrip().startswith("<?xml") and not is_page(text):
        raise wrong_kind("XML")
    return text, detected


def _detected(data: bytes) -> str | None:
    """chardet takes cp950 for another name of big5hkscs, so a € would make it rule out Big5 altogether."""
    shown = data.replace(CP950_EURO, COMMON_PAIR)
    found = chardet.detect(shown, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)["encoding"]
    return "cp950" if found == "big5hkscs" and shown != data else found


def split_text(text: str, encoding: str = "") -> Sheet:
    if is_page(text):
        return read_page(text, encoding)
    if declared := SEPARATOR_LINE.match(text):
        return _split_at(declared[1], text[declared.end() :], encoding)
    lines = _sample(text)
    # Nobody types a tab inside a cell, whereas a name may hold a comma.
    allowed = ["\t"] if all("\t" in line.strip() for line in lines) else SEPARATORS
    dialect = clevercsv.Detector().detect("\n".join(lines), delimiters=allowed)
    if not (dialect and dialect.delimiter):
        return split_at_spaces(text, encoding)
    separator = unicodedata.normalize("NFKC", dialect.delimiter)
    # A Chinese keyboard types both widths of a separator, but the wide one may also be punctuation inside a cell.
    wide = FULL_WIDTH.get(separator, separator)
    if _even_lines([line.replace(wide, separator) for line in lines], separator) > _even_lines(lines, separator):
        text = text.replace(wide, separator)
    elif dialect.delimiter == wide:
        separator = wide
    return _split_at(separator, text, encoding)


def _split_at(separator: str, text: str, encoding: str) -> Sheet:
    cells = _cells(separator, text)
    if GUARDED_FORMULA.search(text):
        cells = ([cell[1:].strip() if GUARDED_FORMULA.match(cell) else cell for cell in row] for row in cells)
    if not (rows := packed_rectangle(cells) if len(text) > PACKED_FROM else rectangular(list(cells))):
        raise UnreadableError(error("empty_file"))
    return Sheet("", rows, encoding)


def _cells(separator: str, text: str) -> Iterator[list[str]]:
    stripped = lru_cache(CELLS_SHARED)(str.strip)  # so that equal cells are one string in memory
    count, last = 0, [END]
    try:
        lines = chain((line[0] for line in LINE.finditer(text)), [END])
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if count:
                yield last
            count, last = count + 1, list(map(stripped, cells))
    except (csv.Error, ValueError) as cause:
        _refuse_long_line(text)
        raise UnreadableError(error("damaged_file.quote", Place(str(count + 1)))) from cause
    if last != [END]:  # an open quotation mark has swallowed the rest of the file
        raise UnreadableError(error("damaged_file.quote", Place(str(count))))


def _refuse_long_line(text: str) -> None:
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > csv.field_size_limit():
            raise UnreadableError(error("file_too_large.cell", Place(str(number)), limit=csv.field_size_limit()))


def _sample(text: str) -> list[str]:
    sample = LONG_WORD.sub("x", text[:SAMPLE_CHARACTERS])  # CleverCSV's time grows with the square of a word's length.
    return list(islice(filter(str.strip, sample.splitlines()), SAMPLE_LINES))


def _even_lines(lines: list[str], separator: str) -> int:
    """It returns the most lines that a separator parts into the same number of cells."""
    return max(Counter(line.count(separator) for line in lines if line.count(separator) > 1).values(), default=0)
