"""Old lists as history, and fixing the opening list's name."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.core.tables.writer import write_xlsx
from federation.privacy.services.erasure import erase
from ratings.imported_lists import services as imported_lists
from ratings.imported_lists.models import OldEntry, OldList
from ratings.national.closing.services import closing, opening
from ratings.national.queries import list_in_force, published
from tests.forms import form_on
from tests.importing import confirm, old_list_of, preview_of
from tests.world import load, player, players_file, run, table, text_of
from tournaments.corrections.services import merging

MEN = "名次,姓名,单位,等级分,称号\n1,顾望川,黑龙江,2600,特级大师\n2,溫柏川,北京队,2480,\n2,邵岱帆,火车头,2480,"


def imported(world, text, day=date(2019, 5, 1), sex="M"):
    old_list = old_list_of(world.admin, text, day, sex)
    imported_lists.publish(world.admin, old_list)
    return old_list


def tied(old_list):
    return [(entry.name, entry.public_id, entry.is_doubtful) for entry in old_list.entries.order_by("pk")]


def test_an_old_list_is_checked_and_published_and_moves_nothing(world, client, client_of):
    staff, before = client_of(world.rating_officer), table("export_list", "2024-01")
    start = {"client": staff, "start": "/desk/old-lists/", "day": "2019-05-01"}
    assert "whether 顾望川 is a man" in text_of(preview_of(**start, file=SimpleUploadedFile("a.csv", MEN.encode())))
    preview = preview_of(**start, sex="M", file=SimpleUploadedFile("a.csv", MEN.encode("gb18030")))
    desk = confirm(staff, preview).request["PATH_INFO"]
    assert "Not in the register 1 Awaiting your check 1" in text_of(staff.get(desk))
    assert client.get("/lists/imported/2019-05-01/").status_code == 404 and "2019" not in client.get("/lists/").text

    form_on(staff, desk, f"{desk}publish/").post()
    assert "2019-05-01 Imported history" in text_of(client.get("/lists/"))
    assert "1 顾望川 Gu Wangchuan Grandmaster 黑龙江 2600" in text_of(client.get("/lists/imported/2019-05-01/"))
    assert "<title>2019-05: 2480</title>" in client.get("/players/00001/").text
    assert [each["name"] for each in client.get("/api/v1/lists").json()["items"]] == ["2024-01"]
    assert client.get("/api/v1/lists?imported=true").json()["items"] == [
        {"day": "2019-05-01", "source": "", "imported": True}
    ]
    form_on(staff, desk, f"{desk}confirm/").post(rows=OldEntry.objects.get(name="邵岱帆").pk)
    rows = client.get("/api/v1/lists/imported/2019-05-01/entries").json()["items"]
    assert [(row["id"], row["rank"]) for row in rows] == [("", 1), ("00001", 2), ("00002", 2)]
    assert list_in_force(date(2019, 6, 1)).list_name == "2024-01"
    assert table("export_list", "2024-01") == before and run("verify")[1]

    form_on(staff, f"{desk}remove/").post(reason="日期有误")
    assert "2019" not in text_of(client.get("/players/00001/"))


def test_a_doubt_leaves_a_row_to_staff(world, client, client_of):
    load("players", "id,name,sex,unit,birth_date\nN1,温柏川,M,浙江,\nN2,顾望川,M,北京,2018-01-01")
    old_list = imported(
        world, "姓名,单位,等级分\n顾望川,北京,2600\n温柏川,湖北,2500\n邵岱帆,上海,2400\n邵岱帆,四川,2400"
    )
    assert [row[1] for row in tied(old_list)] == ["", "", "00002", ""]
    assert list(old_list.entries.values_list("rank", flat=True)) == [1, 2, 3, 3]
    form = form_on(client_of(world.admin), f"/desk/old-lists/rows/{old_list.entries.get(rating=2500).pk}/")
    assert "already has another row" in text_of(form.post(player="00002"))
    form.post(player="N1")
    merging.merge(world.admin, OldEntry.objects.get(rating=2500).player, player(1), "重复")
    assert "<title>2019-05: 2500</title>" in client.get("/players/00001/").text
    load("players", "id,name,sex,unit,birth_date\nN3,顾望川,M,北京,1960-01-01")
    assert imported_lists.match_again(world.admin, old_list) == 1 and tied(old_list)[0][1] == "N3"


def test_a_sole_namesake_elsewhere_is_linked_only_once_staff_confirm_it(world, client, client_of):
    def public_links():
        return (
            client.get("/api/v1/lists/imported/2019-05-01/entries").json()["items"][0]["id"] == "00002",
            "/players/00002/" in client.get("/lists/imported/2019-05-01/").text,
            "00002" in client.get("/lists/imported/2019-05-01.csv").getvalue().decode(),
            "2019-05: 2600" in client.get("/players/00002/").text,
        )

    old_list, staff = imported(world, "姓名,单位,等级分\n邵岱帆,火车头,2600\n温柏川,湖北,2500"), client_of(world.admin)
    first, second = old_list.entries.all()
    assert not any(public_links())
    assert "Tick the rows" in staff.post(f"{old_list.desk_url}confirm/", follow=True).text
    staff.post(f"{old_list.desk_url}confirm/", {"rows": first.pk})
    assert all(public_links()) and tied(old_list) == [("邵岱帆", "00002", False), ("温柏川", "", True)]
    form_on(staff, f"/desk/old-lists/rows/{second.pk}/").post(player="")
    assert imported_lists.match_again(world.admin, old_list) == 0 and tied(old_list)[1] == ("温柏川", "", False)


def test_a_guess_gives_a_row_no_sex(world):
    with pytest.raises(RefusalError, match="whether 邵岱帆 is a man"):
        imported(world, "姓名,单位,等级分\n邵岱帆,火车头,2600", sex="")


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [
        ("00004,顾望川,江苏", ("顾望川", "", True)),
        ("00004,顾望川,江苏\n00005,温柏川,北京,2400", ("顾望川", "", True)),
        ("00004,顾望川,黑龙江\n00001,温柏川,北京,2400", ("顾望川", "", True)),
        ("00004,温柏川,北京", ("温柏川", "00001", False)),
        ("4,秦朗谦,江苏\n1,温柏川,北京,2400", ("已删除", "00004", False)),
    ],
)
def test_an_erased_id_takes_a_row_only_in_a_file_with_the_registers_ids(world, rows, outcome):
    erase(world.admin, player(4), "本人申请")
    first, _newline, others = rows.partition("\n")
    assert tied(imported(world, f"编号,姓名,单位,等级分\n{first},2600\n{others}"))[0] == outcome


def test_staff_confirm_an_erased_players_row_by_typing_the_id(world, client, client_of):
    erase(world.admin, player(4), "本人申请")
    old_list, staff = imported(world, "编号,姓名,等级分\n00004,秦朗谦,2600"), client_of(world.admin)
    row = old_list.entries.get().pk
    staff.post(f"{old_list.desk_url}confirm/", {"rows": row})
    assert "ID of an erased player: 1" in text_of(staff.get(old_list.desk_url))
    form_on(staff, f"/desk/old-lists/rows/{row}/").post(player="00004")
    assert tied(old_list) == [("已删除", "00004", False)]


def test_an_erasure_reaches_a_doubtful_row(world):
    old_list = imported(world, "姓名,单位,等级分\n秦朗谦,火车头,2600")
    erase(world.admin, player(4), "本人申请")
    assert old_list.entries.get().name == "已删除"


def test_a_second_file_of_a_day_replaces_only_its_own_sex(world, tmp_path):
    imported(
        world,
        write_xlsx({"男子": [("姓名", "等级分"), ("甲一", 2500)], "女子": [("姓名", "等级分"), ("乙一", 2300)]}),
        sex="",
    )
    (file := tmp_path / "women.csv").write_text("姓名,等级分\n乙二,2310", "utf-8")
    assert run("import_old_list", file, "--on", "2019-05-01", "--sex", "F")[1]
    assert sorted(OldList.objects.get().entries.values_list("name", "sex")) == [("乙二", "F"), ("甲一", "M")]
    with pytest.raises(RefusalError, match=r"line 3 .*: rating"):
        imported(world, "姓名,等级分\n甲一,2500\n甲二,二千")
    assert not run("import_old_list", file, "--on", "2999-01-01", "--sex", "F")[1] and OldList.objects.count() == 1


def test_a_second_opening_list_is_refused_on_the_form(world, client_of):
    form = form_on(client_of(world.admin), "/desk/register/players/import/")
    answer = form.post(opening_list="2023-07", file=SimpleUploadedFile("a.csv", players_file().encode()))
    assert "old lists as history" in text_of(answer)


def test_the_opening_list_is_renamed_until_a_list_is_published_from_it(world, client, client_of):
    load("players", "id,name,sex,unit,rating,last_played\n00001,温柏川,M,北京,2510,2022-10-01", "2024-01")
    world.approve(world.event())
    closing.close_period(world.admin, Period.named("2024-07"))
    staff, ratings = client_of(world.rating_officer), table("export_list", "2024-01")
    form = form_on(staff, "/desk/periods/2024-01/rename/")
    assert "春季赛 would then end before" in text_of(form.post(name="2024-07", reason="期次有误"))
    assert client.get("/lists/2024-01.csv").status_code == 200

    form.post(name="2023-07", reason="期次有误")
    assert table("export_list", "2023-07") == ratings and client.get("/lists/2024-01/").status_code == 404
    assert (opening.opening_standing(player(1)).idle, opening.opening_standing(player(2)).idle) == (1, 0)
    assert "/rename/" in staff.get("/desk/periods/2023-07/").text
    world.publish("2024-01")
    world.publish("2024-07")
    assert run("verify")[1] and "/rename/" not in staff.get("/desk/periods/2023-07/").text
    with pytest.raises(RefusalError, match="no list has been published"):
        opening.withdraw_opening_list(world.admin, Period.named("2023-07"), "太迟")


def test_the_opening_list_is_withdrawn_and_another_loaded(world, client, client_of):
    world.approve(world.event())
    staff = client_of(world.rating_officer)
    form_on(staff, "/desk/periods/2024-01/withdraw/").post(reason="文件有误")
    assert "2510" not in text_of(client.get("/")) + text_of(client.get("/players/00001/"))
    assert all(staff.get(url).status_code == 200 for url in ("/desk/", "/desk/periods/", "/events/", "/feed.atom"))
    load("players", "id,name,sex,unit,rating\n00002,邵岱帆,M,上海,2444", "2024-01")
    assert [(row["id"], row["rating"]) for row in table("export_list", "2024-01")] == [("00002", "2444")]
    assert published(Period.named("2024-01")).number == 1 and run("verify")[1]
