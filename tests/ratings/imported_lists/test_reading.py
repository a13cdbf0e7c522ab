from datetime import date

import pytest

from federation.core.errors import RefusalError
from federation.core.tables.writer import write_xlsx
from federation.imports import reading, running
from federation.site.permissions import operator
from ratings.imported_lists.importers import OldListImporter
from tests.importing import old_list_of

HEADER, MAN, WOMAN = "名次,姓名,等级分", "1,李亚男,2600", "1,祝帆,2350"


DAY = date(2019, 5, 1)


def entries_of(data, sex=""):
    importer = OldListImporter(operator(), day=DAY, sex=sex)
    return [row.instance for row in running.preview(importer, reading.read(importer, data)).rows if row.instance]


def sexes(*lines, chosen="M"):
    return [entry.sex for entry in entries_of("\n".join(lines).encode(), chosen)]


@pytest.mark.parametrize("title", ["女子等级分：", "女子组", ",（女）", "二、女棋手", "Women's list"])
@pytest.mark.parametrize("header", [HEADER, ""])
def test_women_under_their_own_title(db, title, header):
    assert sexes(HEADER, MAN, "", title, header, WOMAN, "制表：岳恩", header, "2,施柏,2300") == ["M", "F", "F"]


def test_the_nearest_title_decides_and_ends_with_its_table(db):
    assert sexes("男女等级分", "女子", "截至五月", HEADER, WOMAN, "公开组：", HEADER, MAN, chosen="") == ["F", ""]
    assert sexes("男、女棋手等级分", HEADER, MAN, chosen="") == [""]
    book = write_xlsx(
        {"甲": [["女子"], HEADER.split(","), WOMAN.split(",")], "乙": [["姓名", "等级分"], ["孟岚", 2400]]}
    )
    assert [entry.sex for entry in entries_of(book)] == ["F", ""]


def test_a_name_alone_is_no_title(db):
    with pytest.raises(RefusalError, match="line 3"):
        old_list_of(operator(), f"{HEADER}\n{WOMAN}\n,李亚男,", DAY, "M")


def test_a_table_far_down_a_page(db):
    page = "<p>女子赛事</p>" + "<p>新闻</p>" * 1500 + "<table><tr><th>姓名<th>等级分<tr><td>孟岚<td>2400</table>"
    assert [(each.name, each.sex, each.rating) for each in entries_of(page.encode(), "M")] == [("孟岚", "M", 2400)]


def test_hidden_rows_are_named_and_a_struck_out_name_is_refused(db):
    page = "<table><tr><th>姓名<th>等级分<tr hidden><td>施柏<td>2300<tr><td>**孟岚**<td>2400</table>"
    importer = OldListImporter(operator(), day=DAY, sex="M")
    outcome = running.import_file(importer, page.encode())
    assert importer.old_list.entries.get().name == "孟岚" and "line 2: The row is hidden." in outcome.messages()
    with pytest.raises(RefusalError, match="formatting marks"):
        old_list_of(operator(), f"{HEADER}\n1,~~孟岚~~,2400", DAY, "M")
