"""The register's files on the import flow: columns, clubs, queries, exports and the example files."""

import csv
import io
import re
from datetime import date

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.tables.reader import read_sheets
from federation.core.tables.writer import write_xlsx
from federation.imports.players import PlayerImporter
from federation.imports.rows import Status
from federation.privacy.services.erasure import erase
from federation.register.models import Arbiter, Club, Player
from ratings.national.closing.storage import stored_tables
from ratings.national.engine.listing import ListRow, ranked
from ratings.national.models import Revision
from tests.forms import form_on
from tests.importing import confirm, preview_of, register_preview
from tests.world import load, player, register_importer, text_of

pytestmark = pytest.mark.database

FULL = {
    "players": "id,name,sex,unit,birth_date,title,rating,peak,events,games,last_played,latin_name,guardian,phone,coach,"
    "club,changed_on\nN1,纪云舒,F,江苏,1998-03-14,grade-1,2310,2345,12,108,2022-10-22,"
    "Kee Wan,纪岚,+86 138,祝禾,少年宫,",
    "arbiters": "id,name,grade,valid_until,unit,grade_since\nN1,陆棠,national,2035-12-31,江苏,2019-06-18",
}


def test_an_unknown_heading_is_named_in_the_columns_step(world, client_of):
    client, start = client_of(world.admin), "/desk/register/players/import/"
    text = "姓名\t性别\t地市\n纪云舒\t女\t苏州"
    assert "lacks these columns: unit" in text_of(preview_of(client, start, text=text))
    confirm(client, preview_of(client, start, {"column_0_2": "unit"}, text=text))
    assert Player.objects.get(name="纪云舒").unit.name == "苏州"
    assert "Rows with a warning below: 1." in text_of(preview_of(client, start, text=text))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="On PostgreSQL a tap doesn't wait for an import.")
@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_file_is_checked_before_the_lock_and_again_if_it_is_overtaken(world, client_of, monkeypatch, is_overtaken):
    client, depths, check = client_of(world.admin), [], PlayerImporter.check_edits
    preview = preview_of(client, "/desk/register/players/import/", text="姓名,性别,单位\n纪云舒,女,苏州")

    def check_and_note(importer, rows):
        check(importer, rows)
        depths.append(len(connection.atomic_blocks) - outside)
        if is_overtaken:
            audit.record(world.admin, "Changed a player", player("00001"))

    form, outside = form_on(client, preview.request["PATH_INFO"]), len(connection.atomic_blocks)
    monkeypatch.setattr(PlayerImporter, "check_edits", check_and_note)
    form.post()
    assert list(map(bool, depths)) == ([False, True] if is_overtaken else [False])
    assert Player.objects.get(name="纪云舒").unit.name == "苏州"


def test_unknown_clubs_are_added_once_and_named(world, monkeypatch):
    monkeypatch.setattr(PlayerImporter, "batch_size", 2)
    rows = [
        "00001,温柏川,M,北京,东湖小学",
        "N1,甲,M,苏州,棋苑",
        "N2,乙,M,上海,東湖小學",
        "N3,丙,M,北京,常州",
        "N4,丁,M,常州,",
    ]
    text = "\n".join(["id,name,sex,unit,club", *rows])
    assert "are added: 东湖小学, 棋苑." in register_preview(text).warnings[1] and not Club.objects.exists()
    (remark,) = load("players", text).lines(*Status)
    assert "“常州” is a unit" in remark
    clubs = Club.objects.values_list("name", "kind", "unit__name")
    assert set(clubs) == {("东湖小学", "school", "北京"), ("棋苑", "club", "苏州")}
    members = Player.objects.exclude(club=None).values_list("public_id", "club__name")
    assert dict(members) == {"00001": "东湖小学", "N1": "棋苑", "N2": "东湖小学"}


def test_an_arbiters_grades_are_kept_taken_back_and_held_in_order(world):
    header = "id,name,grade,grade_since\nN1,陆棠"
    load("arbiters", f"{header},second,2015-01-01")
    load("arbiters", f"{header},first,2020-01-01")
    arbiter = Arbiter.objects.get(public_id="N1")
    assert list(arbiter.former_grades.values_list("grade", "since")) == [("second", date(2015, 1, 1))]
    with pytest.raises(RefusalError, match="must be later"):
        load("arbiters", f"{header},national,2014-01-01")
    load("arbiters", f"{header},second,")
    arbiter.refresh_from_db()
    assert (arbiter.grade, arbiter.grade_since, arbiter.former_grades.count()) == ("second", date(2015, 1, 1), 0)


@pytest.mark.parametrize(
    ("kind", "header", "new", "changed"),
    [
        (
            "players",
            "id,name,sex,unit,title,rating,club",
            "N{0},王{0},M,北京,grade-1,2300,棋社{0}",
            "N{0},王{0},F,上海,master,2400,棋苑{0}",
        ),
        ("players", "name,sex,unit,birth_date,rating", "王{0},M,北京,,2300", "王{0},M,北京,2001-02-03,2400"),
        ("arbiters", "id,name,grade,unit,grade_since", "N{0},王{0},second,北京,", "N{0},王{0},first,上海,2020-01-01"),
    ],
)
def test_the_queries_do_not_grow_with_the_rows(world, kind, header, new, changed):
    def queries(count):
        with transaction.atomic(), CaptureQueriesContext(connection) as made:
            for line, status in ((new, "added"), (changed, "changed")):
                text = "\n".join([header, *(line.format(number) for number in range(count))])
                assert load(kind, text, "2024-01" * (kind == "players")).counts == {status: count}
            transaction.set_rollback(True)
        return len(made)

    queries(1)  # It fills the caches.
    assert queries(30) == queries(3)


@pytest.mark.parametrize(("extension", "language"), [("csv", "en"), ("csv", "zh-hant"), ("xlsx", "zh-hans")])
@pytest.mark.parametrize("kind", FULL)
def test_an_export_has_every_column_and_round_trips(world, client_of, kind, extension, language):
    opening = "2024-01" * (kind == "players")
    load(kind, FULL[kind], opening)
    header, *rows = register_importer(kind).exported()
    (sent,) = csv.DictReader(io.StringIO(FULL[kind]))
    assert header == list(sent) == list(register_importer(kind).columns)
    assert dict(zip(header, rows[-1], strict=True)) | {"title": ""} == sent | {"title": ""}

    revisions = Revision.objects.count()
    exported = client_of(world.admin).get(f"/desk/register/{kind}.{extension}", {"lang": language}).getvalue()
    done = load(kind, exported, opening)
    assert done.counts == {"unchanged": len(rows)} and Revision.objects.count() == revisions
    assert [set(row.cells) for row in done.rows] == [set(header)] * len(rows)


def test_a_lists_workbook_is_a_register_file(world, client_of):
    world.approve(world.event())
    world.publish("2024-07")
    done = load("players", client_of(world.admin).get("/desk/periods/2024-07/list.xlsx").getvalue())
    assert done.counts["unchanged"] and not done.saves_something


def test_an_opening_list_is_ranked_as_any_other(world):
    load("players", "id,name,sex,unit,rating\nN2,甲,M,北京,2500\nN1,乙,M,北京,2500\nN3,丙,F,北京,2500", "2024-01")
    rows = [ListRow(*row) for row in stored_tables(Revision.objects.get(is_current=True))[0]]
    assert rows == ranked([row._replace(rank=None, position=None) for row in rows])
    assert [(row.rank, row.position) for row in rows[-3:]] == [(2, 4), (2, 3), (1, 1)]


DATE_FORMS = [
    lambda day: day.isoformat(),
    lambda day: f"{day.year}年{day.month}月{day.day}日",
    lambda day: f"{day.year}/{day.month}/{day.day}",
    lambda day: f"{day:%Y.%m.%d}",
    lambda day: f"{day:%Y%m%d}",
    lambda day: f"{day:%d %b %Y}",
    lambda day: f"{day:%d/%m/%Y}",
    lambda day: f"{day:%m/%d/%y}",
    lambda day: str((day - date(1899, 12, 30)).days),
]


def saved_again(rows, encodings):
    for form in DATE_FORMS:
        dated = [[form(date.fromisoformat(c)) if re.fullmatch(r"\d{4}-\d\d-\d\d", c) else c for c in r] for r in rows]
        yield "\n".join(map(",".join, dated)).encode()
    yield write_xlsx({"a": rows})
    for encoding in encodings:
        for separator in ",;\t，|":
            yield "\r\n".join(map(separator.join, rows)).encode(encoding)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "encoding"), [("en", "utf-16"), ("zh-hans", "gb18030"), ("zh-hant", "cp950")])
@pytest.mark.parametrize("kind", FULL)
def test_an_example_file_saved_again_is_read_the_same_or_refused(world, client_of, kind, language, encoding):
    client = client_of(world.admin)
    client.cookies["django_language"] = language
    example = client.get(f"/desk/register/{kind}/import/?example=csv").getvalue()

    def values(outcome):
        return [{name: str(value) for name, value in row.values.items()} for row in outcome.rows]

    first = register_preview(example, kind)
    assert first.counts == {"added": 2} and not first.lines(*Status)
    outcomes = [
        register_preview(data, kind) for data in saved_again(read_sheets(example)[0].rows, ["utf-8-sig", encoding])
    ]
    taken = [values(outcome) for outcome in outcomes if not outcome.refused]
    assert taken == [values(first)] * len(taken)
    assert {number for number, outcome in enumerate(outcomes) if outcome.refused} <= {
        6,
        7,
        8,
    }  # the doubtful date forms


def test_a_repeated_id_and_an_erased_one_are_refused_with_their_own_causes(world):
    erase(world.admin, player(1), "本人要求")
    text = "id,name,sex,unit\nX1,纪云舒,F,江苏\nX1,裴知远,M,江苏\n00001,温柏川,M,北京"
    repeated, erased = register_preview(text.encode(), "players").lines("refused")
    assert "The ID X1 is also that of line 2" in repeated and "erased" in erased
