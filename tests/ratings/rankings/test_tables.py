from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.core.errors import RefusalError
from ratings.rankings import points_file
from ratings.rankings.models import Ranking
from ratings.rankings.queries.rankings import table_on
from tests.forms import save_table
from tests.world import text_of

EDIT = "/desk/rankings/of/open/table/"
FIELDS = {"lines": "rank,A\n1,10\n2-3,5", "best": 10, "window_days": 364, "on": "2024-04-01"}


@pytest.mark.parametrize(
    "text",
    [
        "rank, A, B\n1, 100, 50\n2-4, 30,",
        "积分表\n名次\tA级\tB级\n冠军\t100\t50\n第2至4名\t30\t—",
        "起始名次,截止名次,a,b\n1,1,100,50\n2,4,30,0",
        "级别,第1名,２～４\nA类,100,30\nB类,50,-",
    ],
)
def test_a_table_is_read_as_people_write_it(text):
    assert points_file.read_points(text.encode("gb18030"))[0] == ((1, 4), {"A": (100, 30), "B": (50, 0)})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A,B\n1,2", "lacks these columns|isn't clear"),
        ("rank,A\n1,10\n3,5", "should begin at rank 2"),
        ("rank,A\n1,10\n3月4日,5", "into a date"),
        ("rank,A\n1,10\n2,50", "no rank may earn more"),
        ("rank,A,a\n1,10,5", "mean the same"),
        ("rank,A\n1,10,5", "more cells"),
        ("rank,A\n1,-10", "not between 0 and"),
        ("rank,A\n1,ten", "ten"),
        ("rank,A", "no rows"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(text, message):
    with pytest.raises(RefusalError, match=message):
        points_file.read_points(text.encode())


def test_a_ranking_is_private_until_the_table_that_was_seen_is_confirmed(world, client, client_of):
    staff, confirm = client_of(world.rating_officer), "/desk/rankings/of/open/public/"
    assert "Dengji's own invention" in text_of(staff.get("/rankings/open/"))
    save_table(staff, EDIT, FIELDS)
    staff.post(confirm, {"confirm": "1"})
    for path in ("/rankings/open/", "/rankings/open/rows.csv", "/rankings/open/table/", "/api/v1/rankings/open"):
        assert client.get(path).status_code == 404
    staff.post(confirm, {"confirm": "2"})
    assert "invention" not in text_of(client.get("/rankings/open/"))
    staff.post(confirm, {})
    assert "has not made a points ranking public" in text_of(client.get("/rankings/"))


def test_the_effect_is_seen_first_and_a_dated_table_leaves_earlier_days(world, circuit, client_of):
    circuit.load("A", [1, 2, 3, 4])
    staff, fields = client_of(world.rating_officer), {**FIELDS, "valid_from": "2024-04-01"}
    preview = staff.post(EDIT, fields)
    assert "Players whose rank or points change: 4" in text_of(preview) and "3 → — 585 → —" in text_of(preview)
    assert staff.post(EDIT, {**fields, "best": 3, "save": preview.context["seen"]}).status_code == 200
    assert circuit.ranking.tables.count() == 1
    save_table(staff, EDIT, fields)
    assert circuit.points("2024-03-31")[1] == 1500
    assert circuit.points("2024-04-01") == {1: 10, 2: 5, 3: 5}
    assert "Nothing differs" in text_of(staff.post(EDIT, fields))


@pytest.mark.parametrize("day", ["", "2024-04-01"])
def test_a_table_for_now_keeps_one_that_is_scheduled(world, client_of, day):
    staff, ranking = client_of(world.rating_officer), Ranking.objects.get(code="open")
    save_table(staff, EDIT, {**FIELDS, "best": 7, "valid_from": "2150-01-01"})
    save_table(staff, EDIT, {**FIELDS, "best": 5, "valid_from": day})
    assert "The table from 2150-01-01 was kept" in text_of(staff.get(ranking.desk_url))
    assert [table_on(ranking, date(year, 1, 1)).rules.best for year in (2149, 2150)] == [5, 7]
    save_table(staff, EDIT, {**FIELDS, "best": 5, "valid_from": "2150-01-01"})
    assert table_on(ranking, date(2150, 1, 1)).rules.best == 5


def test_a_table_with_no_day_replaces_those_that_have_begun(world, client_of):
    staff, ranking = client_of(world.rating_officer), Ranking.objects.get(code="open")
    save_table(staff, EDIT, {**FIELDS, "best": 7, "valid_from": "2020-01-01"})
    save_table(staff, EDIT, {**FIELDS, "best": 5})
    assert [table_on(ranking, date(year, 1, 1)).rules.best for year in (2019, 2021)] == [5, 5]


def test_the_upgrade_keeps_the_table_that_governed_each_day(world):
    ranking = Ranking.objects.get(code="open")
    data = ranking.tables.get().data
    for number, year in ((2, 2020), (3, 2030), (4, 2025)):
        ranking.tables.create(number=number, valid_from=date(year, 1, 1), data=data, created_by=world.admin)
    import_module("ratings.rankings.migrations.0005_replaced_tables").mark_replaced(apps, None)
    assert [table_on(ranking, date(year, 6, 1)).number for year in (2019, 2020, 2025, 2030)] == [1, 2, 4, 4]


@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
def test_the_downloaded_table_is_imported_as_it_is(world, client_of, language):
    staff, rules = client_of(world.rating_officer), Ranking.objects.get(code="open").tables.get().rules
    data = b"".join(staff.get("/rankings/open/table/1.xlsx", headers={"accept-language": language}).streaming_content)
    fields = {**FIELDS, "best": 4, "file": SimpleUploadedFile("t.xlsx", data)}
    preview = staff.post(EDIT, fields, headers={"accept-language": language})
    assert points_file.read_points(preview.context["form"]["lines"].value().encode())[0] == (
        rules.last_ranks,
        rules.points,
    )


def test_a_province_has_a_circuit_of_its_own(world, circuit, client_of):
    staff = client_of(world.rating_officer)
    staff.post("/desk/rankings/new/", {"code": "js", "name_zh": "江苏巡回赛", "like": circuit.ranking.pk})
    fields = {**FIELDS, "lines": "rank,E,省\n1,20,9", "host": world.host.pk}
    save_table(staff, "/desk/rankings/of/js/table/", fields)
    circuit.hold("省", [1, 2, 3, 4])
    circuit.hold("E", [2, 3, 4, 5], date(2024, 3, 20))
    circuit.load("E", [7])
    assert circuit.points(code="js") == {2: 20, 1: 9}
    assert circuit.points()[7] == 100 and 1 not in circuit.points()
