from datetime import date

import pytest

from federation.discipline.services import set_status
from federation.identity.changes import changes_of
from federation.models import Title, Unit
from federation.queries import find_unit
from federation.services import register
from tests.world import load, player, round_robin, text_of
from tournaments.assessment import assess


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("youngest=10&oldest=10", ["N1"]),
        ("oldest=9", ["N2"]),
        ("status=retired", ["00002"]),
        ("sex=F&q=孟", ["00013"]),
        ("grade={master}", ["N1"]),
        ("grade={first}&youngest=0", ["N2"]),
        ("unit={unit}&status=active&sex=M", ["00006", "00010"]),
        ("oldest=x", []),
    ],
)
def test_the_register_is_filtered_and_counted(world, client_of, time_machine, query, ids):
    time_machine.move_to("2025-03-01")
    header = "id,name,sex,unit,birth_date,title"
    load("players", f"{header}\nN1,甲一,M,北京,2015-03-01,grade-1\nN2,乙二,F,北京,2015-03-02,grade-1")
    load("players", f"{header}\nN1,甲一,M,北京,,master")
    set_status(world.admin, player(2), "retired", None, "申请")
    keys = {name: Title.objects.get(code=code).pk for name, code in (("master", "master"), ("first", "grade-1"))}
    context = client_of(world.admin).get("/desk/register/?" + query.format(unit=player(2).unit_id, **keys)).context
    assert [row.public_id for row, _title, _rating in context["rows"]] == ids
    assert context["totals"]["all"] == len(ids)


def test_the_register_shows_grades_and_ratings(world, client_of):
    _row, title, rating = client_of(world.admin).get("/desk/register/").context["rows"][0]
    assert (title.code, rating) == ("grade-1", 2510)


def test_a_transfer_has_its_day_and_a_typo_is_no_rename(world, client, client_of):
    def edit(**changed):
        stored = player(1)
        data = {"name": stored.name, "unit": stored.unit_id, "reason": "来函"} | changed
        return client_of(world.admin).post(f"/desk/register/players/{stored.pk}/", data).status_code

    assert edit(unit=world.host.pk, since="2024-02-01") == 302
    assert edit(name="温伯川", is_typo="on") == 302
    assert edit(name="温行远", since="2024-01-01") == 200
    assert edit(name="温行远", since="2024-05-01") == 302
    assert changes_of(player(1)) == [
        (date(2024, 5, 1), True, "温伯川", "温行远"),
        (date(2024, 2, 1), False, "北京", "江苏"),
    ]
    page = text_of(client.get("/players/00001/"))
    assert "北京 → 江苏" in page
    assert "温柏川" not in page


def test_an_old_file_does_not_bring_a_renamed_unit_back(world):
    draft, units = round_robin([1, 2, 3, 4]), Unit.objects.count()
    unit = find_unit("北京")
    unit.name = "京华"
    register.save_unit(world.admin, unit, "更名")
    load("players", "id,name,sex,unit\nN1,甲一,M,北京市")
    assert assess(world.fill(world.event(), draft)).matches[1].findings == []
    assert (Unit.objects.count(), find_unit("北京"), unit.players.filter(public_id="N1").count()) == (units, unit, 1)
    unit.name = "北京"
    register.save_unit(world.admin, unit, "改回")
    assert [former.name for former in unit.former_names.all()] == ["京华"]
