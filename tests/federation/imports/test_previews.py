"""A preview shows all that its import does, and a row never becomes the wrong person unremarked."""

import re
import sqlite3
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.utils import translation

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core import packed
from federation.core.errors import RefusalError
from federation.core.tables import text as text_files
from federation.imports import matching
from federation.imports.players import PlayerImporter
from federation.imports.rows import Status
from federation.register.models import Arbiter, Award, FormerIdentity, Player, Unit
from federation.register.queries.lookalikes import lookalike_warning
from federation.register.services import players
from federation.site import services as site
from ratings.national.closing.services.opening import opening_standing
from ratings.national.models import ListEntry, Revision
from ratings.pools.models import Profile
from tests.importing import preview_of
from tests.importing import register_preview as preview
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


def said(found):
    return found.warnings, [
        (row.status, row.instance and row.instance.all_changes, row.reasons, row.remarks) for row in found.rows
    ]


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


def test_a_preview_saves_nothing_and_is_its_import(world):
    before = stored()
    wrong, shown = (preview(text, opening_list="2024-01") for text in (WRONG, MIXED))
    assert stored() == before
    assert said(load("players", MIXED, "2024-01")) == said(shown)
    statuses = ["changed", "unchanged", "changed", "changed", "added", "added"]
    assert [row.status for row in shown.rows] == statuses
    assert [row.status for row in wrong.rows] == statuses + ["refused"] * 4


def test_a_file_stores_what_the_registers_services_do(world):
    with transaction.atomic():
        load("players", "id,name,sex,unit,birth_date\n00001,温百川,F,上海,1990-01-01\nN1,纪云舒,F,江苏,")
        imported = stored()
        transaction.set_rollback(True)
    changed = player(1)
    changed.name, changed.sex, changed.unit, changed.birth_date = "温百川", "F", player(2).unit, date(1990, 1, 1)
    for each in (changed, Player(public_id="N1", name="纪云舒", sex="F", unit=world.host)):
        players.save_player(world.operator, each, "file.csv", imported=True)
    *tables, entries = stored()
    assert tables == imported[:-1] and entries == [entry for entry in imported[-1] if entry in entries]
    assert len(imported[-1]) == len(entries) + 2  # the file's own


@pytest.mark.parametrize("size", [1, 4])
def test_a_file_loaded_in_parts_says_and_stores_what_it_does_whole(world, monkeypatch, size):
    text = f"{MIXED}\n,孟初,M,新单位,,master,2350\nDJ0000003,孟末,M,北京,,,2350"
    before = stored()
    with pytest.raises(RefusalError) as whole:
        load("players", WRONG, "2024-01")
    with transaction.atomic():
        found, expected = load("players", text, "2024-01"), stored()
        transaction.set_rollback(True)

    monkeypatch.setattr(PlayerImporter, "batch_size", size)
    monkeypatch.setattr(packed, "CHUNK", size)
    monkeypatch.setattr(text_files, "PACKED_FROM", 0)
    monkeypatch.setattr("federation.imports.running.ROWS_NAMED", 4)
    with pytest.raises(RefusalError) as parted:
        load("players", WRONG, "2024-01")
    assert str(parted.value) == str(whole.value) and stored() == before
    monkeypatch.setattr("federation.imports.running.ROWS_NAMED", 0)
    done = load("players", text, "2024-01")
    assert (done.counts, done.warnings, stored()) == (found.counts, found.warnings, expected)
    assert done.lines(*Status) == found.lines(*Status) != []


def test_the_opening_list_again_shows_each_change_and_an_empty_cell_erases_nothing(world):
    columns = "id,name,sex,unit,rating,peak,events,games,last_played"
    load(
        "players",
        f"{columns}\nA,甲,M,北京,2687,,,,\nB,乙,M,北京,2450,,,,\nC,丙,M,北京,2440,2520,2,12,2022-05-01",
        "2024-01",
    )
    before = {each.public_id: opening_standing(each) for each in Player.objects.filter(public_id__in="BC")}
    done = load("players", "id,name,sex,unit,rating\nA,甲,M,北京,2400\nB,乙,M,北京,\nC,丙,M,北京,2440", "2024-01")
    changes = {"rating": [2687, 2400], "peak": [2687, 2400]}
    assert [row.instance.all_changes for row in done.rows] == [changes, {}, {}]
    assert AuditEntry.objects.first().details == {"new": 0, "changed": 1, "same": 2, "wrong": 0}
    assert audit.history(Player.objects.get(public_id="A")).first().details == changes
    assert before == {key: opening_standing(Player.objects.get(public_id=key)) for key in "BC"}
    assert "peak is below" in preview(f"{columns}\nB,乙,M,北京,,2400,,,", opening_list="2024-01").rows[0].reasons[0]


def test_a_file_that_changes_nothing_revises_nothing(world):
    load("players", "id,name,sex,unit\n00001,温柏川,M,上海")
    assert load("players", "id,name,sex,unit,rating\n00001,温柏川,M,上海,2510", "2024-01").counts["unchanged"] == 1
    assert Revision.objects.count() == 1


def test_the_holder_of_a_womens_title_stays_a_woman(world):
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
        ("-,温柏川,M,北京,", "unchanged", "taken to be 00001"),
        (",温柏川,M,上海,", "added", "although 00001 has this name"),
        (",林志远,M,北京,1995-06-05", "added", "although X1 has this name"),
        (",林志高,M,上海,", "added", "although X1 once had this name"),
        (",纪云舒,F,北京,2001-02-03\n,紀雲舒,女,北京市,2001年2月3日", "refused", "the person on line 2"),
        ("Y1,纪云舒,F,北京,2001-02-03\n,纪云舒,F,北京,", "refused", "the person on line 2"),
        (",纪云舒,F,北京,2001-02-03\n,纪云舒,F,北京,2002-02-03", "added", ""),
        (
            "Y1,林至远,M,北京,1995-05-06",
            "added",
            "Almost the same name, with the same birth date and unit: 林志远 (X1)",
        ),
        (",纪云舒,F,北京,2001-02-03\n,纪舒,F,北京,2001-02-03", "added", "纪云舒 (line 2)"),
        ("00001,甲乙,M,北京,\n00002,丙丁,M,上海,", "refused", "The ID 00002 belongs to 邵岱帆"),
        ("00001,甲乙,M,上海,", "refused", "The ID 00001 belongs to 温柏川"),
        ("00001,甲乙,M,北京,", "changed", "This renames 温柏川"),
        ("Y1,温\ue863,M,北京,", "added", "U+E863"),
    ],
)
def test_who_the_last_row_is(world, rows, status, says):
    for name in ("林志高", "林志远"):
        load("players", f"id,name,sex,unit,birth_date\nX1,{name},M,北京,1995-05-06")
    row = preview(f"id,name,sex,unit,birth_date\n{rows}").rows[-1]
    remarks = " ".join(row.reasons + row.remarks)
    assert row.status == status and says in remarks and bool(says) == bool(remarks)


def test_a_promoted_arbiter_is_the_same_person(world):
    done = load("arbiters", "name,grade\n鄭雲帆,国家级")
    assert done.rows[0].instance.changes["grade"] == ["first", "national"] and Arbiter.objects.count() == 3
    assert preview("id,name,grade\nA1,甲乙,first\nA2,丙丁,first", "arbiters").counts["refused"] == 2


def test_a_form_can_ask_for_lookalikes(world):
    load("players", "id,name,sex,unit,birth_date\nX1,林志远,M,北京,1995-05-06")
    first, unit = Player.objects.get(public_id="X1"), Unit.objects.get(name="北京")
    assert "林志远 (X1)" in lookalike_warning(Player(name="林志高", unit=unit, birth_date=first.birth_date))
    assert (
        lookalike_warning(Player(name="林高", unit=unit, birth_date=first.birth_date)) == lookalike_warning(first) == ""
    )


def upload(client, text, **form):
    return preview_of(client, "/desk/register/players/import/", file=SimpleUploadedFile("名册", text.encode()), **form)


def test_an_import_is_of_the_preview_that_was_read(world, client_of):
    client = client_of(world.admin)
    shown = upload(client, "id,name,sex,unit\n00001,温柏川,M,北京")
    address, seen = shown.request["PATH_INFO"], shown.context["outcome"].checksum
    load("players", "id,name,sex,unit\n00001,温柏川,M,上海")
    page = text_of(client.post(address, {"seen": seen}, follow=True))
    assert "changed while this page was open" in page and "上海 → 北京" in page and player(1).unit.name == "上海"


@translation.override("en")  # puts back the language that its requests leave active
def test_a_chinese_preview_shows_no_codes(world, client_of):
    client = client_of(world.rating_officer)
    client.cookies["django_language"] = "zh-hans"
    text = "编号,姓名,性别,单位,称号,等级分\n00003,岳峻楷,女,广东,大师,2400\n7,甲,不详,北京,,\n8,乙,男,北京,,2400"
    page = text_of(upload(client, text, opening_list="2024-01"))
    assert "性别 男 → 女" in page and "2490 → 2400" in page
    assert not re.findall(r"\b(sex|unit|title|rating|peak|last_played|master|M|F)\b", page)


def test_a_file_is_read_before_the_lock_and_matched_under_it(world, monkeypatch):
    lock = site.lock

    def overtaken():
        monkeypatch.setattr(site, "lock", lock)
        players.save_player(world.admin, Player(name="纪云舒", sex="F", unit=world.host))

    monkeypatch.setattr(site, "lock", overtaken)
    assert preview("name,sex,unit\n纪云舒,F,江苏").counts == {"added": 1}
    assert load("players", "name,sex,unit\n纪云舒,F,江苏").counts == {"unchanged": 1}


def test_an_unreadable_file_never_takes_the_lock(world, monkeypatch):
    monkeypatch.setattr(site, "lock", lambda: pytest.fail("locked"))
    with pytest.raises(RefusalError, match="isn't clear"):
        load("players", "甲,乙")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite's limit")
@pytest.mark.slow
def test_no_query_names_all_the_rows_of_a_file(world, monkeypatch):
    """At a smaller scale: 1,100 rows against a limit of 999 variables."""
    for name in ("imports.matching.BATCH", "imports.writing.BATCH", "imports.players.PlayerImporter.batch_size"):
        monkeypatch.setattr(f"federation.{name}", 50)
    numbers = range(1, 22 * matching.BATCH + 1)
    load("players", "\n".join(["id,name,sex,unit", *(f"{no},P{no},M,北京" for no in numbers)]))
    limit = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    try:
        load("players", "\n".join(["id,name,sex,unit", *(f"{no},P{no},F,北京" for no in numbers)]))
    finally:
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, limit)
    assert Player.objects.filter(sex_corrected=True).count() == len(numbers)
