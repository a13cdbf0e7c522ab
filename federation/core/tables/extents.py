"""A workbook's reach and the size of its text are measured before calamine allocates it all."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from xml.parsers import expat

from xlsxwriter.utility import xl_cell_to_rowcol

from federation.core.findings import UnreadableError, error
from federation.core.tables.kinds import Kind

Extent = tuple[int, int, int]  # height, width, and the number of values

XLSX_VALUE = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
XLSX_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
XLSX_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00)..(.[\x00\x01])\x00\x00", re.DOTALL)
XLS_BYTES_PER_VALUE = 6


def extents(data: bytes, kind: Kind) -> Iterator[Extent]:
    if kind is Kind.XLS:
        for height, width in XLS_DIMENSIONS.findall(data):
            yield int.from_bytes(height, "little"), int.from_bytes(width, "little"), len(data) // XLS_BYTES_PER_VALUE
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if kind is Kind.ODS:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise UnreadableError(error("encrypted_file"))
            yield from _OdsMeasure(archive.read("content.xml")).extents
            return
        # Reading every member also proves that none is larger than it claims.
        for member in archive.infolist():
            yield _xlsx_extent(archive.read(member))


def expanded_size(data: bytes, kind: Kind) -> int:
    """It returns the bytes of the text that is stored once and shown many times. An XLS is held by its reader's
    memory limit."""
    if kind is Kind.XLS:
        return 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if kind is Kind.ODS:
            return _OdsMeasure(archive.read("content.xml")).text
        sizes: list[int] = []
        uses: Counter[bytes] = Counter()
        for name in archive.namelist():
            if name.lower().endswith("sharedstrings.xml"):
                sizes = [len(string) for string in XLSX_SHARED_STRING.split(archive.read(name))[1:]]
            else:
                uses.update(cell[1] for cell in XLSX_SHARED_CELL.finditer(archive.read(name)))
    return sum(sizes[int(index)] * count for index, count in uses.items() if int(index) < len(sizes))


def _xlsx_extent(xml: bytes) -> Extent:
    columns, height, values = set(), 0, 0
    for cell in XLSX_VALUE.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
        values += 1
    width = max((xl_cell_to_rowcol(f"{column.decode()}1")[1] + 1 for column in columns), default=0)
    return height, width, values


class _OdsMeasure:
    """ODS gives no addresses, only counts of repeated rows and cells."""

    def __init__(self, xml: bytes) -> None:
        self.extents: list[Extent] = []
        self.row = self.column = self.text = 0
        self.repeated_rows = self.repeated_columns = 1
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = lambda text: self._count(len(text.strip().encode()))
        parser.Parse(xml, True)

    def _count(self, size: int) -> None:
        self.text += size * self.repeated_rows * self.repeated_columns

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.row = 0
            self.extents.append((0, 0, 0))
        elif name == "table:table-row":
            self.repeated_rows = int(attributes.get("table:number-rows-repeated", 1))
            self.row += self.repeated_rows
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self.repeated_columns = int(attributes.get("table:number-columns-repeated", 1))
            self.column += self.repeated_columns
            if any(key.startswith("office:") for key in attributes):
                _, width, values = self.extents[-1]
                self.extents[-1] = (self.row, max(width, self.column), values + 1)
