"""A preview shows all that its import does, and a row never becomes the wrong person unremarked."""

import re
import sqlite3

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import translation
from import_export.resources import Resource

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.imports import matching
from federation.imports import services as imports
from federation.imports.models import RegisterImport
from federation.imports.players import PlayerResource
from federation.register.models import Arbiter, Award, FormerIdentity, Player, Unit
from federation.register.queries.lookalikes import lookalike_warning
from federation.register.services import players
from federation.site import services as site
from federation.site.permissions import operator
from ratings.national.closing.services.opening import opening_standing
from ratings.national.models import ListEntry, Revision
from ratings.pools.models import Profile
from tests.world import load, player, text_of

HEADER = "id,name,sex,unit,birth_date,title,rating"
MIXED = f"""{HEADER}
00001,温百川,M,天津,1990-01-01,master,2400
00002,邵岱帆,M,上海,,grade-1,
00003,岳峻楷,F,广东,,,
,秦朗谦,M,江苏,1988-02-03,,
,纪云舒,F,新单位,2001-02-03,woman-master,2300
DJ0000001,纪云书,F,新单位,2001-02-03,,"""
WRONG = f"{MIXED}\nX1,,X,北京,明天,棋圣,9\n00005,别人,F,北京,,,\nX2,甲,M,北京,,woman-master,\nX2,乙,M,北京,,,,多"


@pytest.fixture(params=["library", "fast"])
def either_path(request, monkeypatch):
    if request.param == "fast":
        monkeypatch.setattr(imports, "MAX_ROW_BY_ROW", 0)


def preview(text, kind="players", opening_list=""):
    return imports.preview(RegisterImport(kind=kind, filename="file.csv", opening_list=opening_list), text.encode())


def said(found):
    return found.warnings, [(v.status, v.all_changes, v.problems, v.warnings) for v in found.verdicts]


def stored():
    players = Player.objects.select_related("unit")
    tables = [
        [str([value for name, value in vars(p).items() if name not in ("_state", "id", "unit_id")]) for p in players],
        players.values_list("public_id", "unit__name"),
        Award.objects.values_list("player__public_id", "title", "basis"),
        FormerIdentity.objects.values_list("player", "name", "unit", "until"),
        Profile.objects.values_list("player", "start"),
        ListEntry.objects.filter(revision__is_current=True).values_list("public_id", "name", "sex", "title", "rating"),
        [(e.action, e.subject, e.reason, sorted(e.details.items())) for e in AuditEntry.objects.all()],
    ]
    return [sorted(map(str, table)) for table in tables]


@pytest.mark.slow
def test_the_library_and_the_fast_path_agree_and_a_preview_is_its_import(world, monkeypatch):
    runs, import_data = [], Resource.import_data

    def watched(resource, dataset, dry_run, **options):
        result = import_data(resource, dataset, dry_run, **options)
        runs.append((dry_run, [row.import_type for row in result.rows]))
        return result

    monkeypatch.setattr(Resource, "import_data", watched)
    before, outcomes = stored(), []
    for most in (2000, 0):
        monkeypatch.setattr(imports, "MAX_ROW_BY_ROW", most)
        with transaction.atomic():
            wrong, shown = (preview(text, opening_list="2024-01") for text in (WRONG, MIXED))
            assert stored() == before
            assert said(load("players", MIXED, "2024-01")) == said(shown)
            outcomes.append((said(wrong), said(shown), stored()))
            transaction.set_rollback(True)
    assert outcomes[0] == outcomes[1] and wrong.counts["wrong"] == 4
    rows = ["update", "skip", "update", "update", "new", "new"]
    assert runs == [(True, rows + ["invalid"] * 4), (True, rows), (False, rows)]


@pytest.mark.parametrize("size", [1, 4])
def test_a_file_loaded_in_parts_says_and_stores_what_it_does_whole(world, monkeypatch, size):
    monkeypatch.setattr(imports, "MAX_ROW_BY_ROW", 0)
    monkeypatch.setattr(imports, "PART", size)
    text = f"{MIXED}\n,孟初,M,新单位,,master,2350\nDJ0000003,孟末,M,北京,,,2350"

    def in_parts(text):
        upload = RegisterImport(kind="players", filename="file.csv", opening_list="2024-01")
        return imports.apply_in_parts(operator(), upload, text.encode())

    before = stored()
    with pytest.raises(RefusalError) as whole:
        load("players", WRONG, "2024-01")
    with pytest.raises(RefusalError) as parted:
        in_parts(WRONG)
    assert str(parted.value) == str(whole.value) and stored() == before

    with transaction.atomic():
        found, expected = load("players", text, "2024-01"), stored()
        transaction.set_rollback(True)
    tally = in_parts(text)
    assert (tally.counts, list(tally.warnings()), stored()) == (found.counts, found.warnings, expected)
    assert len(tally.row_warnings) == sum(len(verdict.warnings) for verdict in found.verdicts) > 0


def test_the_opening_list_again_shows_each_change_and_an_empty_cell_erases_nothing(world, either_path):
    columns = "id,name,sex,unit,rating,peak,events,games,last_played"
    load(
        "players",
        f"{columns}\nA,甲,M,北京,2687,,,,\nB,乙,M,北京,2450,,,,\nC,丙,M,北京,2440,2520,2,12,2022-05-01",
        "2024-01",
    )
    before = {each.public_id: opening_standing(each) for each in Player.objects.filter(public_id__in="BC")}
    done = load("players", "id,name,sex,unit,rating\nA,甲,M,北京,2400\nB,乙,M,北京,\nC,丙,M,北京,2440", "2024-01")
    changes = {"rating": [2687, 2400], "peak": [2687, 2400]}
    assert [verdict.all_changes for verdict in done.verdicts] == [changes, {}, {}]
    assert AuditEntry.objects.first().details == {"new": 0, "changed": 1, "same": 2, "wrong": 0}
    assert audit.history(Player.objects.get(public_id="A")).first().details == changes
    assert before == {key: opening_standing(Player.objects.get(public_id=key)) for key in "BC"}
    assert (
        "peak is below" in preview(f"{columns}\nB,乙,M,北京,,2400,,,", opening_list="2024-01").verdicts[0].problems[0]
    )


def test_a_file_that_changes_nothing_revises_nothing(world):
    load("players", "id,name,sex,unit\n00001,温柏川,M,上海")
    assert load("players", "id,name,sex,unit,rating\n00001,温柏川,M,上海,2510", "2024-01").counts["same"] == 1
    assert Revision.objects.count() == 1


def test_the_holder_of_a_womens_title_stays_a_woman(world, either_path):
    load("players", f"{HEADER}\n00013,孟雪岚,F,北京,,woman-grandmaster,")
    with pytest.raises(RefusalError, match="must revoke it first"):
        load("players", "id,name,sex,unit\n00013,孟雪岚,M,北京")
    changed = player(13)
    changed.sex = "M"
    with pytest.raises(RefusalError, match="must revoke it first"):
        players.save_player(world.admin, changed)


def test_an_imported_player_has_a_history(world):
    rows = audit.history(player(1)).values_list("action", "reason")
    assert list(rows) == [("Recorded a title", "file.csv"), ("Added a player", "file.csv")]


@pytest.mark.parametrize(
    ("rows", "status", "says"),
    [
        (",温柏川,M,北京,1990-01-01", "changed", "taken to be 00001"),
        (",林志远,M,上海,1995-05-06", "changed", "taken to be X1"),
        ("-,温柏川,M,北京,", "same", "taken to be 00001"),
        (",温柏川,M,上海,", "new", "although 00001 has this name"),
        (",林志远,M,北京,1995-06-05", "new", "although X1 has this name"),
        (",林志高,M,上海,", "new", "although X1 once had this name"),
        (",纪云舒,F,北京,2001-02-03\n,紀雲舒,女,北京市,2001年2月3日", "wrong", "the person on line 2"),
        ("Y1,纪云舒,F,北京,2001-02-03\n,纪云舒,F,北京,", "wrong", "the person on line 2"),
        (",纪云舒,F,北京,2001-02-03\n,纪云舒,F,北京,2002-02-03", "new", ""),
        ("Y1,林至远,M,北京,1995-05-06", "new", "Almost the same name, with the same birth date and unit: 林志远 (X1)"),
        (",纪云舒,F,北京,2001-02-03\n,纪舒,F,北京,2001-02-03", "new", "纪云舒 (line 2)"),
        ("00001,甲乙,M,北京,\n00002,丙丁,M,上海,", "wrong", "The ID 00002 belongs to 邵岱帆"),
        ("00001,甲乙,M,上海,", "wrong", "The ID 00001 belongs to 温柏川"),
        ("00001,甲乙,M,北京,", "changed", "This renames 温柏川"),
        ("Y1,温\ue863,M,北京,", "new", "U+E863"),
    ],
)
def test_who_the_last_row_is(world, rows, status, says):
    for name in ("林志高", "林志远"):
        load("players", f"id,name,sex,unit,birth_date\nX1,{name},M,北京,1995-05-06")
    verdict = preview(f"id,name,sex,unit,birth_date\n{rows}").verdicts[-1]
    remarks = " ".join(verdict.problems + verdict.warnings)
    assert verdict.status == status and says in remarks and bool(says) == bool(remarks)


def test_a_promoted_arbiter_is_the_same_person(world):
    done = load("arbiters", "name,grade\n鄭雲帆,国家级")
    assert done.verdicts[0].changes["grade"] == ["first", "national"] and Arbiter.objects.count() == 3
    assert preview("id,name,grade\nA1,甲乙,first\nA2,丙丁,first", "arbiters").counts["wrong"] == 2


def test_a_form_can_ask_for_lookalikes(world):
    load("players", "id,name,sex,unit,birth_date\nX1,林志远,M,北京,1995-05-06")
    first, unit = Player.objects.get(public_id="X1"), Unit.objects.get(name="北京")
    assert "林志远 (X1)" in lookalike_warning(Player(name="林志高", unit=unit, birth_date=first.birth_date))
    assert (
        lookalike_warning(Player(name="林高", unit=unit, birth_date=first.birth_date)) == lookalike_warning(first) == ""
    )


def upload(client, text, **form):
    return client.post(
        "/desk/register/players/import/", {"file": SimpleUploadedFile("名册", text.encode()), **form}
    ).url


def test_an_import_is_of_the_preview_that_was_read(world, client_of):
    client = client_of(world.admin)
    address = upload(client, "id,name,sex,unit\n00001,温柏川,M,北京")
    seen = client.get(address).context["preview"].checksum
    load("players", "id,name,sex,unit\n00001,温柏川,M,上海")
    page = text_of(client.post(address, {"seen": seen}))
    assert "changed since the preview" in page and "上海 → 北京" in page and player(1).unit.name == "上海"


@translation.override("en")  # puts back the language that its requests leave active
def test_a_chinese_preview_shows_no_codes(world, client_of):
    client = client_of(world.rating_officer)
    client.cookies["django_language"] = "zh-hans"
    text = "编号,姓名,性别,单位,称号,等级分\n00003,岳峻楷,女,广东,大师,2400\n7,甲,不详,北京,,\n8,乙,男,北京,,2400"
    page = text_of(client.get(upload(client, text, opening_list="2024-01")))
    assert "性别 男 → 女" in page and "2490 → 2400" in page
    assert not re.findall(r"\b(sex|unit|title|rating|peak|last_played|master|M|F)\b", page)


def test_a_large_file_is_read_before_the_lock_and_again_if_the_register_moved(world, monkeypatch):
    monkeypatch.setattr(imports, "MAX_ROW_BY_ROW", 0)
    depth, depths, judge = len(connection.atomic_blocks), [], PlayerResource.judge

    def overtaken(*args):
        depths.append(len(connection.atomic_blocks) - depth)
        verdicts = judge(*args)
        if len(depths) == 1:
            players.save_player(world.admin, Player(name="纪云舒", sex="F", unit=world.host))
        return verdicts

    monkeypatch.setattr(PlayerResource, "judge", overtaken)
    assert load("players", "name,sex,unit\n纪云舒,F,江苏").counts["same"] == 1
    assert depths == [0, 1]


def test_an_unreadable_file_never_takes_the_lock(world, monkeypatch):
    monkeypatch.setattr(site, "lock", lambda: pytest.fail("locked"))
    with pytest.raises(RefusalError, match="No header row"):
        load("players", "甲,乙")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's limit")
@pytest.mark.slow
def test_no_query_names_all_the_rows_of_a_file(world, monkeypatch):
    """At a smaller scale: 1,100 rows against a limit of 999 variables."""
    for name in ("imports.matching.BATCH", "imports.writing.BATCH", "imports.services.MAX_ROW_BY_ROW"):
        monkeypatch.setattr(f"federation.{name}", 50)
    numbers = range(1, 22 * matching.BATCH + 1)
    load("players", "\n".join(["id,name,sex,unit", *(f"{no},P{no},M,北京" for no in numbers)]))
    limit = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    try:
        load("players", "\n".join(["id,name,sex,unit", *(f"{no},P{no},F,北京" for no in numbers)]))
    finally:
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, limit)
    assert Player.objects.filter(sex_corrected=True).count() == len(numbers)
