from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.tables.writer import write_xlsx
from federation.core.uploads import content
from federation.imports.models import RegisterImport
from federation.imports.rows import Status
from federation.register.models import Arbiter, Player, Title, Unit
from federation.register.queries.players import search_players
from ratings.national.models import ListEntry
from tests.importing import confirm, preview_of
from tests.world import load, player, register_importer, run, table, text_of

pytestmark = pytest.mark.database

CHINESE = [
    ["2024年棋手名册"],
    [],
    ["序号", "单位", "姓　名", "性别", "棋手编号", "出生日期", "等级称号", "等级分", "最后参赛日期"],
    ["1", "廣東省", "许　云川", "男", "00077", "1975年8月5日", "国家大师", "2,480", "2022/5/31"],
    [],
    ["制表人：王"],
]


def as_text(separator, encoding):
    lines = (separator.join(f'"{cell}"' for cell in row) for row in CHINESE)
    return "\r\n".join(lines).encode(encoding)


@pytest.mark.parametrize(
    "data",
    [as_text(",", "gb18030"), as_text(";", "utf-8-sig"), as_text("\t", "utf-16"), write_xlsx({"名册": CHINESE})],
    ids=["gb18030", "semicolons", "tabs", "xlsx"],
)
def test_a_file_as_people_save_it(world, data):
    done = load("players", data, "2024-01")
    found = Player.objects.get(public_id="00077")
    assert (found.name, found.sex, found.unit.name, found.birth_date) == ("许云川", "M", "广东", date(1975, 8, 5))
    assert found.awards.get().title.code == "master"
    entry = ListEntry.objects.get(player=found)
    assert (entry.rating, entry.peak, entry.idle) == (2480, 2480, 3)
    assert "序号" in done.warnings[0] and "no peak: 1" in done.warnings[1]
    assert "制表人" in done.lines(Status.LEFT_OUT)[-1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("110101199003077777,甲,M,北京,,,", "ID card"),
        ("11010119900307777X,甲,M,北京,,,", "ID card"),
        ("1.10101E+17,甲,M,北京,,,", "ID card"),
        ("a/b,甲,M,北京,,,", "only letters"),
        ("X1,,M,北京,,,", "name (姓名): This can't be empty"),
        ("X1,甲,X,北京,,,", "is not one of"),
        ("X1,甲,M,北京,01/02/1990,,", "could be"),
        ("X1,甲,M,北京,2999-01-01,,", "between 1900 and today"),
        ("X1,甲,M,北京,,棋圣,", "not in the table of titles"),
        ("X1,甲,M,北京,,女子大师,", "women's title"),
        ("X1,甲,M,北京,,,2500.7", "not a whole number"),
        ("X1,甲,M,北京,,,25000", "not between"),
        ("X1,甲,M,北京,,,2500,2600", "more cells than the header"),
        (f"X1,{'甲' * 101},M,北京,,,", "at most 100"),
        ("X0,甲,M,北京,,,", "ID X0 is also that of line 2"),
        ("1,温柏川,M,北京,,,", "leading zeros"),
    ],
)
def test_one_wrong_row_names_its_cause_and_stores_nothing(world, row, cause):
    before = (Player.objects.count(), Unit.objects.count(), AuditEntry.objects.count(), RegisterImport.objects.count())
    with pytest.raises(RefusalError) as refusal:
        load("players", f"id,name,sex,unit,birth_date,title,rating\nX0,乙,F,新单位,,,2300\n{row}", "2024-01")
    assert "line 3" in str(refusal.value) and cause in str(refusal.value)
    assert before == (
        Player.objects.count(),
        Unit.objects.count(),
        AuditEntry.objects.count(),
        RegisterImport.objects.count(),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name,unit,rating\n1,甲,北京,2400", "lacks these columns: sex"),
        ("id,name,sex,unit,ratng\n1,甲,M,北京,2400", "lacks these columns: rating"),
        ("name,姓名,sex,unit,rating\n甲,乙,M,北京,2400", "mean the same"),
        ("孟岚,M,北京", "isn't clear what “北京” is"),
        ("name,sex,unit,rating", "no rows"),
    ],
)
def test_a_wrong_header(world, text, cause):
    with pytest.raises(RefusalError, match=cause):
        load("players", text, "2024-01")


def test_missing_ids_are_generated_once_and_namesakes_stay_apart(world):
    text = "name,sex,unit\n王一,M,北京\n王一,M,邮电"
    assert "邮电" in load("players", text).warnings[0]
    assert load("players", text).counts["unchanged"] == 2
    assert sorted(Player.objects.filter(name="王一").values_list("public_id", flat=True)) == ["DJ0000001", "DJ0000002"]


def test_an_update_is_audited_keeps_blank_cells_and_remembers_the_former_name(world):
    load("players", "id,name,sex,unit,birth_date\n00001,温柏川,M,北京,1990-01-01")
    load("players", "id,name,sex,unit,birth_date\n00001,温百川,M,上海,")
    assert player(1).birth_date == date(1990, 1, 1)
    entry = AuditEntry.objects.filter(action="Changed a player").first()
    assert entry.details == {"name": ["温柏川", "温百川"], "unit": ["北京", "上海"]}
    assert list(search_players("溫柏川")) == [player(1)]


def test_arbiters_in_chinese(world, tmp_path):
    (tmp_path / "a.csv").write_text("编号,姓名,裁判等级,有效期至\n007,孟楷安,国家级,2030.12.31\n,祝禾,一级,", "utf-8")
    assert run("import_arbiters", tmp_path / "a.csv")[1]
    found = Arbiter.objects.filter(name__in=["孟楷安", "祝禾"]).values_list("public_id", "grade", "valid_until")
    assert list(found) == [("007", "national", date(2030, 12, 31)), ("CP0000001", "first", None)]
    assert not run("import_arbiters", tmp_path / "missing.csv")[1]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", ["players", "arbiters"])
def test_an_export_reads_back_unchanged(world, client_of, kind, extension):
    load("players", "id,name,sex,unit,birth_date\n00099,=1+1,M,北京,1990-01-01")
    exported = client_of(world.admin).get(f"/desk/register/{kind}.{extension}").getvalue()
    assert load(kind, exported).counts == {"unchanged": 17 if kind == "players" else 3}


def test_an_export_has_each_players_details_and_best_title(db):
    load("players", "id,name,sex,unit,birth_date,title\n02,纪云舒,F,北京,,\n01,温柏川,M,上海,1990-01-31,master")
    assert [row[:6] for row in register_importer("players").exported()] == [
        ["id", "name", "sex", "unit", "birth_date", "title"],
        ["01", "温柏川", "M", "上海", "1990-01-31", str(Title.objects.get(code="master"))],
        ["02", "纪云舒", "F", "北京", "", ""],
    ]


def test_a_register_too_long_for_a_workbook_is_offered_as_csv(world, client_of, monkeypatch):
    monkeypatch.setattr("federation.imports.views.register.MAX_WORKBOOK_ROWS", 15)
    client = client_of(world.admin)
    assert "at most 15 rows. Download the CSV" in text_of(client.get("/desk/register/players.xlsx", follow=True))
    assert client.get("/desk/register/players.csv").getvalue().count(b"\n") == 17


def test_a_name_stays_text_in_a_list(world):
    load("players", "id,name,sex,unit,rating\n00099,=1+1,M,北京,2700", "2024-01")
    assert table("export_list", "2024-01")[0]["name"] == "'=1+1"


def test_the_preview_shows_each_row_and_saves_nothing_until_confirmed(world, client_of):
    client = client_of(world.rating_officer)
    text = "id,name,sex,unit,rating\n00001,温柏川,M,上海,2510\n00050,纪云舒,F,北京,2200"
    form = {"file": SimpleUploadedFile("名册.csv", text.encode("gb18030")), "opening_list": "2024-01"}
    preview = preview_of(client, "/desk/register/players/import/", **form)
    page = text_of(preview)
    assert "Line 2 温柏川 Unit 北京 → 上海" in page and "Line 3 纪云舒" in page
    assert [row.status for row in preview.context["outcome"].rows] == ["changed", "added"]
    assert "their last game: 1" in page and "no peak: 1" in page
    assert player(1).unit.name == "北京"
    assert "Added 1, Changed 1" in text_of(confirm(client, preview))
    assert player(1).unit.name == "上海"
    assert "it was imported" in client.post(preview.request["PATH_INFO"]).text
    kept = RegisterImport.objects.latest("pk")
    assert (kept.filename, kept.opening_list, kept.uploaded_by) == ("名册.csv", "2024-01", world.rating_officer)
    assert kept.applied_at and content(kept.file) == text.encode("gb18030")
