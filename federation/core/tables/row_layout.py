"""calamine doesn't tell of the hidden rows of XLSX and ODS, or the merged cells of ODS, so they are read here."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from federation.core.tables.kinds import Kind
from federation.core.tables.sheet import Position

XLSX_ROW = re.compile(rb"<(?:\w+:)?row\b([^<>]*)>")
XLSX_HIDDEN = re.compile(rb"""\shidden=["'](?:1|true)""")
XLSX_NUMBER = re.compile(rb"""\sr=["'](\d{1,9})""")
ODS_CELLS = ("table:table-cell", "table:covered-table-cell")
MAX_COLUMNS = 16_384


@dataclass
class RowLayout:
    hidden: list[range] = field(default_factory=list)
    merged: list[tuple[Position, Position]] = field(default_factory=list)


def row_layouts(data: bytes, kind: Kind) -> dict[str, RowLayout]:
    """The result is keyed by the sheet's name."""
    if kind is Kind.XLS:
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if kind is Kind.ODS:
            return _OdsLayouts(archive.read("content.xml")).layouts
        return {name: RowLayout(_xlsx_hidden(archive.read(member))) for name, member in _xlsx_members(archive).items()}


def _xlsx_members(archive: zipfile.ZipFile) -> dict[str, str]:
    members = {f"/{name.lower()}".replace("\\", "/"): name for name in archive.namelist()}
    links = ElementTree.fromstring(archive.read(members["/xl/_rels/workbook.xml.rels"]))
    paths = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))) for link in links}
    return {
        sheet.get("name", "").strip(): members[path]
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and (path := paths.get(link, "").lower()) in members
    }


def _xlsx_hidden(xml: bytes) -> list[range]:
    hidden, number = [], 0
    for row in XLSX_ROW.finditer(xml if b"hidden=" in xml else b""):
        number = int(stated[1]) if (stated := XLSX_NUMBER.search(row[1])) else number + 1
        if XLSX_HIDDEN.search(row[1]):
            hidden.append(range(number - 1, number))
    return hidden


class _OdsLayouts:
    def __init__(self, xml: bytes) -> None:
        self.layouts: dict[str, RowLayout] = {}
        self.layout, self.rows, self.column = RowLayout(), range(0), 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.Parse(xml, True)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        def count(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if name == "table:table":
            self.layout = self.layouts[attributes.get("table:name", "").strip()] = RowLayout()
            self.rows = range(0)
        elif name == "table:table-row":
            self.rows, self.column = range(self.rows.stop, self.rows.stop + count("rows-repeated")), 0
            if attributes.get("table:visibility", "visible") != "visible":
                self.layout.hidden.append(self.rows)
        elif name in ODS_CELLS:
            top, left = self.rows.start, self.column
            self.column += count("columns-repeated")
            down, across = count("rows-spanned") - 1, count("columns-spanned") - 1
            if (down or across) and any(key.startswith("office:") for key in attributes):
                columns = range(left, min(self.column, MAX_COLUMNS))
                self.layout.merged += (((top, column), (top + down, column + across)) for column in columns)
