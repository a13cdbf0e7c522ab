"""Latin names, merged units, and arbiters' grades and work."""

from datetime import date

import pytest

from federation.accounts.models import Role
from federation.core.errors import RefusalError
from federation.core.names import romanised
from federation.core.tables.reader import read_sheets
from federation.register.models import Arbiter, Unit
from federation.register.queries.history import changes_of
from federation.register.queries.players import find_players, search_players
from federation.register.queries.units import find_unit
from federation.register.services import arbiters, units
from federation.site.permissions import RoleKind
from tests.forms import form_on
from tests.world import load, player, run, text_of
from tournaments.reports.assessment.checks import conditions_of_event


def found(text):
    ids = [each.public_id for each in find_players(text, 10)]
    assert set(ids) == {each.public_id for each in search_players(text)}
    return ids


def edit(client, number, **typed):
    return form_on(client, f"/desk/register/players/{player(number).pk}/").post(reason="护照", **typed)


@pytest.mark.parametrize(
    ("name", "latin"),
    [("王𠮷祥", "Wang Jixiang"), ("王乾", "Wang Qian"), ("沈思凡", "Shen Sifan"), ("王\U0002a6d7", "")],
)
def test_the_proposed_latin_name(name, latin):
    assert romanised(name) == latin


def test_the_search_needs_no_accents(db):
    load(
        "players",
        "id,name,sex,unit,英文名\nV1,Nguyễn Đức Anh,M,越南,\n"
        "V2,赖理兄,M,越南,Lại Lý Huynh\nV3,沈思凡,F,浙江,Shen Sifan",
    )
    assert found("Nguyen") == found("nguyen duc") == found("Nguyễn") == ["V1"]
    assert found("lai ly") == found("Lại Lý") == found("lailixiong") == ["V2"]
    assert found("shensifan") == found("ssf") == ["V3"]
    again = load("players", "id,name,sex,unit,英文名\nV3,沈思凡,F,浙江,Shen Sifan")
    assert again.counts["unchanged"] == 1


def test_a_latin_name_shows_on_english_pages_until_a_rename(world, client, client_of):
    staff = client_of(world.rating_officer)
    assert 'placeholder="Wen Baichuan"' in staff.get(f"/desk/register/players/{player(1).pk}/").text
    edit(staff, 1, latin_name="Wan Pak-chuen")
    for url in ("/players/00001/", "/lists/2024-01/", "/players/?q=wan pak", "/units/北京/"):
        assert "Wan Pak-chuen" in text_of(client.get(url)), url
    edit(staff, 1, name="温百川", is_typo="on")
    assert player(1).latin == "Wan Pak-chuen"
    edit(staff, 1, name="温远山")
    assert player(1).latin == "Wen Yuanshan"
    assert found("wanpak") == ["00001"]
    edit(staff, 2, name="邵云舟")
    assert found("shaodaifan") == found("shao dai") == ["00002"]


def test_a_mistyped_unit_is_merged_and_the_merge_undone(world, client, client_of):
    load("players", "id,name,sex,unit\n00003,岳峻楷,M,广洞\nN1,新来,M,广洞")
    typo, kept, staff = Unit.objects.get(name="广洞"), Unit.objects.get(name="广东"), client_of(world.title_officer)
    both = world.user("both", RoleKind.UNIT_OFFICER, typo)
    Role.objects.create(user=both, kind=RoleKind.UNIT_OFFICER, unit=kept)
    event = world.event(host=typo)
    report = world.fill(event)
    report.details = event.details(event.arbiters)
    report.save()
    assert len(changes_of(player(3))) == 1

    form_on(staff, f"/desk/register/units/{typo.pk}/merge/").post(kept=kept.pk, reason="错字")
    event.refresh_from_db()
    assert player(3).unit == event.host == event.reports.get().stated_event.host == find_unit("广洞队") == kept
    assert changes_of(player(3)) == [] and "广洞" not in client.get("/units/").text
    assert load("players", "id,name,sex,unit\nN1,新来,M,广洞").counts["unchanged"] == 1
    assert run("verify")[1]
    with pytest.raises(RefusalError, match="two different"):
        units.merge(world.admin, typo, kept, "again")

    assert "广洞" in text_of(staff.get(f"/desk/register/units/{kept.pk}/"))
    form_on(staff, f"/desk/register/units/{typo.pk}/unmerge/").post(reason="确有此单位")
    assert player(3).unit == event.reports.get().stated_event.host == find_unit("广洞") == typo
    assert player(7).unit == kept and both.roles.count() == 2


def test_an_event_goes_by_the_grade_that_an_arbiter_held_then(world):
    def is_enough(day):
        event = world.event(day)
        event.stated_arbiters = list(Arbiter.objects.filter(public_id__in=["A1", "A3"]))
        return next(conditions_of_event(event)).met

    load("arbiters", "编号,姓名,等级,单位,授予日期\nA3,郑云帆,国家级,江苏省,2024-04-01")
    arbiter = Arbiter.objects.get(public_id="A3")
    assert arbiter.unit == world.host and [each.grade for each in arbiter.former_grades.all()] == ["first"]
    assert (is_enough(date(2024, 3, 10)), is_enough(date(2024, 5, 10))) == (False, True)
    arbiter.grade_since = None
    with pytest.raises(RefusalError, match="day of this grade"):
        arbiters.save_arbiter(world.admin, arbiter)
    arbiter.grade = "first"
    arbiters.save_arbiter(world.admin, arbiter, "误录")
    assert not arbiter.former_grades.exists() and not is_enough(date(2024, 5, 10))


def test_an_arbiters_work_record(world, client_of):
    world.approve(world.event())
    world.event(date(2024, 5, 10), name="夏季赛")
    world.event(date(2024, 5, 20), sanctioned=False, name="未立项")
    url, own = f"/desk/arbiters/{world.chief.arbiter.pk}/", client_of(world.chief)
    assert "/desk/arbiters/" in own.get("/desk/").text and url in own.get("/desk/arbiters/").text
    text = text_of(own.get(url))
    assert "Events with an approved report 1 As chief arbiter 1" in text and "夏季赛" in text and "未立项" not in text
    (sheet,) = read_sheets(own.get(f"{url}record.xlsx").getvalue())
    assert list(sheet.rows[2]) == ["2024-03-05", "2024-03-10", "春季赛", "江苏", "Chief arbiter", "National", "4"]
    assert client_of(world.deputy).get(url).status_code == client_of(world.host_officer).get(url).status_code == 403
    Arbiter.objects.update(unit=world.host)
    assert client_of(world.host_officer).get(url).status_code == 200
