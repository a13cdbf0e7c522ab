import csv
import io
from datetime import date, timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from federation.core.tables.writer import write_xlsx
from federation.imports import uploads
from federation.imports.models import Upload
from federation.privacy.services.erasure import erase
from federation.register.models import Club, Player, Unit
from tests.club import pupil
from tests.forms import form_on, forms_on
from tests.hall import Hall
from tests.importing import columns_of, confirm, import_through, preview_of
from tests.tournaments.competitions.helpers import outcomes
from tests.world import text_of
from tournaments.competitions.entry_lists import EntryList
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry, Section
from tournaments.rounds.models import Starter

GIRL = ["纪云舒", "F", "2015-03-09", "江苏", "", ""]


@pytest.fixture
def section(club):
    return club.announce(rounds=1)[0]


@pytest.fixture
def desk(club, client_of):
    return client_of(club.organiser)


@pytest.fixture
def start(section):
    return f"{section.competition.desk_url}squad/"


@pytest.fixture
def read_entries(tmp_path):
    def read(content):
        path, out, err = tmp_path / "list", io.StringIO(), io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("read_entries", path, stdout=out, stderr=err)
        return list(csv.reader(out.getvalue().splitlines()))[1:], err.getvalue()

    return read


@pytest.mark.parametrize(
    "text",
    [
        "职务,姓名,性别,出生日期,单位\n领队,娄建平,男,不详,江苏\n运动员,纪云舒,女,2015-03-09,江苏",
        "姓名,职务,性别,出生日期,单位\n娄建平,领队兼教练,男,,江苏\n纪云舒,教练兼运动员,女,2015-03-09,江苏",
        "姓名,性别,报名日期,出生日期,单位\n纪云舒,女,2026-11-20,2015-03-09,江苏",
        "序号,来源,1、请输入您的姓名,2、性别,3、出生日期,4、单位\n1,微信,纪云舒,女,9 Mar 2015,江苏",
        "姓名;性别;出生日期;地市\n纪云舒;女;42072;江苏",
        "报名表\n单位：,南京,联系人：,娄建平\n姓名,性别,生日,单位\n纪云舒,女,2015.3.9,江苏\n领队：,娄建平,教练：,邵岱帆",
        "纪云舒 女 2015-03-09 江苏 教练 邵岱帆",
        "1. 纪云舒（女） 9 Mar 2015 江苏 13800138000 家长：纪长风\n领队 娄建平",
        "运动员,纪云舒,女,2015-03-09,江苏\n领队,娄建平,男,1975-04-12,江苏",
    ],
)
def test_a_list_gives_only_its_player_without_a_database(read_entries, text):
    players, said = read_entries(text)
    assert players == [GIRL]
    assert ("娄建平" in said) == ("娄建平" in text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("纪云舒 女 2015-03-09 2026-11-20", "2026-11-20"),
        ("纪云舒 女 邵岱帆", "邵岱帆"),
        ("纪云舒 中 2015-03-09", "“中”"),
        ("姓名,性别\n~~纪云舒~~,女", "formatting marks"),
        ("纪云舒,女,邵岱帆\n裴知远,男,邵岱帆", "邵岱帆"),
        ("姓名,性别,出生日期\n纪云舒,女,01/02/2015", "could be"),
        ("姓名,性别,姓名（家长）\n纪云舒,女,纪长风", "mean the same"),
        ("姓名,性别,职务\n纪云舒,女,主任", "neither a player nor an official"),
    ],
)
def test_an_ambiguous_list_is_refused(read_entries, text, cause):
    with pytest.raises(CommandError, match=cause):
        read_entries(text)


def test_each_block_of_a_sheet_has_its_own_title_and_header(read_entries):
    rows = [["U10组"], ["姓名", "性别"], ["纪云舒", "女"], ["U12组"], ["性别", "姓名"], ["男", "裴知远"]]
    players, said = read_entries(write_xlsx({"名单": rows, "说明": [["请用正楷填写"]]}))
    assert [(each[0], each[1], each[5]) for each in players] == [("纪云舒", "F", "U10组"), ("裴知远", "M", "U12组")]
    assert "请用正楷填写" in said


def test_the_preview_accounts_for_every_row_and_saves_nothing(club, section, desk, start):
    outcomes(club.organiser, section.competition, "白思远")
    text = "报名表\n姓名,性别,职务,单位\n安小满,,,\n白思远,,,\n娄建平,男,领队,\n纪云舒,中,,江苏\n\n合计：4人"
    outcome = preview_of(desk, start, text=text).context["outcome"]
    assert outcome.counts == {"added": 1, "unchanged": 1, "left_out": 3, "refused": 1} and outcome.total == 6
    assert Entry.objects.count() == 1


def test_a_choice_of_columns_is_saved_for_the_next_file(desk, start):
    text = "小棋手,男女,来自\n纪云舒,女,江苏"
    url = columns_of(desk, start, text=text)
    forms_on(desk, url)[1].post(header_line=1, read_again="")
    assert "needs one of these columns" in text_of(form_on(desk, url).post())
    chosen = form_on(desk, url).post(column_0_0="name", column_0_1="sex", column_0_2="unit")
    confirm(desk, desk.get(chosen.url))
    import_through(desk, start, text=text.replace("纪云舒", "蓝映川"))
    assert [str(entry.person) for entry in Entry.objects.all()] == ["纪云舒", "蓝映川"]


def test_another_encoding_can_be_chosen(desk, start):
    url = columns_of(desk, start, file=SimpleUploadedFile("a.csv", "姓名,性别\n纪云舒,女".encode("gb18030")))
    forms_on(desk, url)[1].post(encoding="utf-8", read_again="")
    assert "not valid utf-8" in text_of(desk.get(url))
    forms_on(desk, url)[1].post(encoding="gb18030", read_again="")
    assert "纪云舒" in text_of(desk.get(url))


def test_refused_rows_can_be_fixed_after_the_others_are_entered(desk, start):
    page = import_through(desk, start, text="安小满\n纪云舒 江苏")
    source = page.request["PATH_INFO"] + "source/"
    assert Entry.objects.count() == 1 and form_on(desk, source).values()["text"] == ["安小满\r\n纪云舒 江苏"]
    import_through(desk, source, text="安小满\n纪云舒 女 江苏")
    assert Entry.objects.count() == 2 and not Upload.objects.exists()


def test_a_confirmation_holds_only_for_what_the_preview_showed(desk, start):
    stale = form_on(desk, preview_of(desk, start, text="安小满\n白思远").request["PATH_INFO"])
    Player.objects.filter(public_id="PA").update(public_id="PZ")
    assert "has changed" in text_of(desk.get(stale.post().url)) and not Entry.objects.exists()


@pytest.mark.parametrize("end", ["confirmed", "discarded", "left", "erased"])
def test_a_list_is_not_kept(club, desk, start, settings, tmp_path, end, django_capture_on_commit_callbacks):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    preview = preview_of(desk, start, text="安小满")
    url = preview.request["PATH_INFO"]
    with django_capture_on_commit_callbacks(execute=True) as callbacks:
        if end == "confirmed":
            confirm(desk, preview)
        elif end == "discarded":
            desk.post(f"{url}discard/")
        elif end == "left":
            Upload.objects.update(received_at=timezone.now() - timedelta(hours=4))
            uploads.discard_old()
        else:
            erase(club.world.admin, pupil("A"), "家长要求")
    files = [path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()]
    assert callbacks and not any("安小满".encode() in path.read_bytes() for path in files)
    assert desk.get(url).status_code == 404


def test_only_its_sender_sees_an_upload(club, desk, start, client_of):
    assert client_of(club.world.admin).get(columns_of(desk, start, text="安小满")).status_code == 404


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
def test_the_example_file_can_be_entered(desk, start, settings, extension, language):
    desk.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    data = desk.get(start, {"example": extension}).getvalue()
    outcome = preview_of(desk, start, file=SimpleUploadedFile("example", data)).context["outcome"]
    assert outcome.counts == {"added": 2, "left_out": 1}


def test_a_unique_name_is_enough_for_an_organiser_unless_the_row_says_otherwise(club, section):
    found = outcomes(club.organiser, section.competition, "白思远\n安小满 北京")
    assert found[0] == "PB 第1组" and "Add the player's ID" in found[1]


def test_a_child_is_not_silently_taken_for_a_namesake_without_a_birth_date(club, section):
    Player.objects.filter(public_id="PB").update(birth_date=None)
    text, elsewhere = "姓名,出生日期\n白思远,2018-05-05", Unit.objects.exclude(pk=pupil("B").unit_id)[0]

    def row(**options):
        return enter_squad(club.organiser, section.competition, text, preview=True, **options)[0]

    assert row().status == "added" and "Only the name agrees" in row().remarks[0]
    assert "Only the name agrees" in row(unit=elsewhere).reasons[0]
    Player.objects.filter(public_id="PB").update(status="retired")
    assert row().status == "refused"


def test_the_order_of_the_rows_does_not_decide_whether_a_newcomer_has_a_unit(club, section):
    text = "姓名,性别,学校\n纪云舒,女,鼓楼一小\n白思远,,鼓楼一小\n蓝映川,男,(空)\n丁一、丁二,男,鼓楼一小"
    found = outcomes(club.organiser, section.competition, text)
    assert found[:2] == ["new 第1组", "PB 第1组"] and "first step" in found[2] and "several names" in found[3]
    assert [(each.name, each.kind) for each in Club.objects.all()] == [("鼓楼一小", "school")]


def test_an_import_is_taken_back_as_a_whole_and_alone(club, desk, start, client_of):
    import_through(desk, start, text="安小满")
    import_through(desk, start, text="安小满\n白思远\n纪云舒 女 江苏")
    latest, _earlier = desk.get(start).context["imports"]
    url = f"{start}{latest['first']}/take-back/"
    assert latest["count"] == 2 and client_of(club.world.admin).get(url).status_code == 404
    form_on(desk, url).post()
    assert [entry.person.name for entry in Entry.objects.all()] == ["安小满"]


def test_a_player_with_a_start_number_stays_and_holds_up_no_other(club, section, desk, start):
    import_through(desk, start, text="安小满\n白思远\n冯乐童")
    Hall(club.organiser, section).draw()
    Starter.objects.filter(entry__player=pupil("A")).delete()
    page = desk.get(form_on(desk, f"{start}{Entry.objects.first().pk}/take-back/").post().url)
    assert "Entries withdrawn: 1." in text_of(page) and "冯乐童 (第1组): This player has a start number" in text_of(
        page
    )
    assert Entry.objects.count() == 2


def test_a_saved_choice_that_goes_against_a_heading_is_pointed_out(desk, start):
    text = "姓名,出生日期,报名日期\n纪云舒,2008-01-02,2021-05-05"
    assert "As you chose" not in text_of(desk.get(columns_of(desk, start, text=text)))
    preview_of(desk, start, {"column_0_1": "", "column_0_2": "birth_date"}, text=text)
    assert "headings say: 出生日期" in text_of(desk.get(columns_of(desk, start, text=text)))


def sign_up_sheet(first, count):
    lines = ["序号,提交答卷时间,来源,1、姓名,2、性别,3、出生日期,4、所在学校,5、参赛组别,6、家长姓名"]
    for n in range(first, first + count):
        age, name = 7 + n % 6, f"纪{chr(0x4E50 + n // 20)}{chr(0x5B50 + n % 20)}"
        sex, school = "男女"[n // 6 % 2], f"第{n // 10}小学"
        lines.append(f"{n},2026/11/20 10:30:00,微信,{name},{sex},{2026 - age}/5/1,{school},U{age},纪长风")
    return "\n".join(lines)


@pytest.mark.slow
def test_400_children_are_entered_across_12_sections_with_queries_that_dont_grow(club, desk):
    sections = club.announce(*[(None, "grandmaster")] * 12, rounds=1)
    for n, section in enumerate(sections):
        age, sex = 7 + n % 6, "MF"[n // 6]
        name = f"U{age}{'男女'[n // 6]}子组"
        Section.objects.filter(pk=section.pk).update(name=name, sex=sex, born_from=date(2026 - age, 1, 1), places=None)
    competition, unit = sections[0].competition, club.world.host
    import_through(desk, f"{competition.desk_url}squad/", text=sign_up_sheet(0, 400), unit=unit.pk)
    assert sorted({each.entries.count() for each in sections}) == [33, 34] and Entry.objects.count() == 400
    assert Club.objects.filter(kind="school").count() == 40 and not Entry.objects.filter(club=None).exists()

    def reads(text):
        with CaptureQueriesContext(connection) as queries:
            assert {row.status for row in enter_squad(club.organiser, competition, text, unit=unit)} == {"added"}
        return sum(not query["sql"].startswith("INSERT") for query in queries), len(queries)

    few, many = reads(sign_up_sheet(400, 24)), reads(sign_up_sheet(500, 240))
    assert many[0] <= few[0] and many[1] <= few[1] + 10


@pytest.mark.parametrize(("language", "encoding"), [("en", "utf-16"), ("zh-hans", "gb18030"), ("zh-hant", "cp950")])
@pytest.mark.parametrize(("separator", "day"), [(";", "2017/3/9"), ("\t", "2017年3月9日"), ("，", "42803")])
def test_the_example_is_read_alike_when_saved_again(read_entries, language, encoding, separator, day):
    rows = list(EntryList().example_rows(language))
    again = "\r\n".join(map(separator.join, rows)).replace("2017-03-09", day).encode(encoding)
    players, _said = read_entries(again)
    assert len(players) == 2 and players == read_entries("\n".join(map(",".join, rows)))[0]
