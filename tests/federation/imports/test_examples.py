"""Every kind of import reads its own example file alike, however a spreadsheet saves it again."""

import re

import pytest

from federation.imports import reading
from federation.imports.importer import kinds
from federation.site.permissions import operator

DATE_FORMS = (r"\1-\2-\3", r"\1/\2/\3", r"\1年\2月\3日", r"\1\2\3", r"\1.\2.\3 00:00:00")


def values_of(importer, data):
    table = reading.read(importer, data)
    assert not table.faults(importer) and not list(table.unread())
    columns = importer.columns
    return [
        {name: columns[name].widget.clean(text) for name, text in row.cells.items()}
        for row in table.rows
        if row.is_usable
    ]


@pytest.mark.parametrize("kind", ["clubs", "grades", "old-list", "old-ranks"])
@pytest.mark.parametrize(("language", "encoding"), [("en", "utf-16"), ("zh-hans", "gb18030"), ("zh-hant", "cp950")])
def test_an_example_is_read_alike_in_any_encoding_separator_and_date_form(db, kind, language, encoding):
    importer = kinds()[kind](operator())
    rows = list(importer.example_rows(language))
    expected = values_of(importer, "\n".join(map(",".join, rows)).encode())
    assert len(expected) == len(importer.example)
    for separator, date_form in zip(",;\t|，", DATE_FORMS, strict=True):
        text = re.sub(r"(\d{4})-(\d\d)-(\d\d)", date_form, "\r\n".join(map(separator.join, rows)))
        assert values_of(importer, text.encode(encoding)) == expected
