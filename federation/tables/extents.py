"""How far a workbook's values reach, measured before calamine allocates a cell for each place in that rectangle."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from xlsxwriter.utility import xl_cell_to_rowcol

from federation.findings import UnreadableError, error
from federation.tables.kinds import Kind

Extent = tuple[int, int, int]  # height, width, and the number of values

XLSX_VALUE = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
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
        self.row = self.column = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.Parse(xml, True)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self.row = 0
            self.extents.append((0, 0, 0))
        elif name == "table:table-row":
            self.row += int(attributes.get("table:number-rows-repeated", 1))
            self.column = 0
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if any(key.startswith("office:") for key in attributes):
                _, width, values = self.extents[-1]
                self.extents[-1] = (self.row, max(width, self.column), values + 1)
