from datetime import date

import pytest

from federation.core import bulk
from federation.register.models import Player, Unit

pytestmark = pytest.mark.database

COLUMNS = ("public_id", "name", "sex", "birth_date", "name_key", "pinyin_key", "initials_key", "sex_corrected")
PLAIN = ["许银川", "", "null", "true", "a,b", "],[", " x ", "'", "𠮷\u2028\x7f", "%d %s"]
ESCAPED = ['"', 'a","b', "]\n[", "\\", "\\N", "\\.", "\r\t\x01"]


@pytest.mark.parametrize("names", [PLAIN, ESCAPED, PLAIN + ESCAPED, []])
def test_rows_are_stored_as_given(db, monkeypatch, names):
    monkeypatch.setattr(bulk, "COPIED_AT_ONCE", 4)
    monkeypatch.setattr(bulk, "CELLS_INSERTED_AT_ONCE", 5 * len(COLUMNS))
    unit = Unit.objects.last()
    rows = [
        (str(n), name, "M", date(1975, 8, 5) if n % 2 else None, "", name, "", bool(n % 3))
        for n, name in enumerate(names)
    ]
    bulk.write_rows(Player, COLUMNS, iter(rows), unit_id=unit.pk)
    assert list(unit.players.order_by("pk").values_list(*COLUMNS)) == rows
