"""Earlier versions linked an old list's doubtful rows before anyone had checked them."""

import sqlite3
from contextlib import closing

import pytest

from tests.processes.installation import Installation

ROWS = "编号,姓名,单位,等级分\n00009,顾望川,黑龙江,2600\n,温柏川,火车头,2500\n00002,邵岱帆,上海,2400"
LINK = """UPDATE ratings_oldentry
SET is_doubtful = ?, player_id = (SELECT id FROM federation_player WHERE public_id = ?) WHERE rank = ?"""


@pytest.mark.slow
@pytest.mark.full
def test_the_upgrade_unlinks_the_rows_that_were_guessed(tmp_path):
    (site := Installation(tmp_path / "home")).load_opening_list()
    (file := tmp_path / "old.csv").write_text(ROWS, "utf-8")
    site.output("erase_player", "00009", "--name", "严弈恒", "--reason", "本人申请")
    site.output("import_old_list", file, "--on", "2019-05-01", "--sex", "M")
    rows = "SELECT rank, player_id, suggested_id FROM ratings_oldentry ORDER BY rank"
    expected = site.query(rows)
    assert [(bool(linked), bool(suggested)) for _rank, linked, suggested in expected] == [(0, 1), (0, 1), (1, 0)]

    site.output("migrate", "ratings", "0006")
    with closing(sqlite3.connect(site.home / "dengji.sqlite3")) as database, database:
        database.executemany(LINK, [(False, "00009", 1), (True, "00001", 2)])
    site.output("migrate")
    assert site.query(rows) == expected
