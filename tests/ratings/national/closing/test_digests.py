import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.national.closing.digests import content_digest
from ratings.national.engine.records import ChangeLine, Kind

TABLES = st.lists(st.tuples(st.integers(-(2**31), 2**31), st.text(), st.none() | st.booleans()), max_size=4)


def test_a_stored_digest_keeps_its_meaning():
    text = '[1,"许银川",null]\n|[1,"event",-50,"A",9,null,null,null,null,null,false]\n|'
    found = content_digest([(1, "许银川", None)], [ChangeLine(1, Kind.EVENT, -50, "A", 9)])
    assert found == hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.slow
@given(TABLES, TABLES)
def test_any_text_is_spelled_as_the_standard_library_spells_it(rows, ledger):
    def lines(table):
        return "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in table)

    assert content_digest(rows, ledger) == hashlib.sha256(f"{lines(rows)}|{lines(ledger)}|".encode()).hexdigest()
