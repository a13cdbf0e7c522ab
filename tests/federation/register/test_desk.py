from datetime import date

import pytest

from federation.core.errors import RefusalError
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty, set_status
from federation.register.models import Player, Title, Unit
from federation.register.queries.history import changes_of, real_identities
from federation.register.queries.units import find_unit
from federation.register.services import players
from federation.register.services import units as unit_services
from tests.importing import register_preview
from tests.world import load, player, round_robin, text_of
from tournaments.reports.assessment.checks import assess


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
        ("status=banned", ["00003"]),
        ("status=hidden", ["00005"]),
    ],
)
def test_the_register_is_filtered_and_counted(world, client_of, time_machine, query, ids):
    time_machine.move_to("2025-03-01")
    header = "id,name,sex,unit,birth_date,title"
    load("players", f"{header}\nN1,甲一,M,北京,2015-03-01,grade-1\nN2,乙二,F,北京,2015-03-02,grade-1")
    load("players", f"{header}\nN1,甲一,M,北京,,master")
    set_status(world.admin, player(2), "retired", None, "申请")
    save_penalty(world.admin, Penalty(player=player(3), first_day=date(2025, 1, 1), grounds="违纪"))
    Player.objects.filter(public_id="00005").update(is_hidden=True)
    keys = {name: Title.objects.get(code=code).pk for name, code in (("master", "master"), ("first", "grade-1"))}
    context = client_of(world.admin).get("/desk/register/?" + query.format(unit=player(2).unit_id, **keys)).context
    assert [row.public_id for row in context["table"].shown.items] == ids
    assert context["table"].total == len(ids)


def test_the_register_shows_grades_and_ratings(world, client_of):
    row = client_of(world.admin).get("/desk/register/").context["table"].shown.items[0]
    assert (row.best_title.code, row.rating) == ("grade-1", 2510)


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
    unit_services.save_unit(world.admin, unit, "更名")
    load("players", "id,name,sex,unit\nN1,甲一,M,北京市")
    assert assess(world.fill(world.event(), draft)).matches[1].findings == []
    assert (Unit.objects.count(), find_unit("北京"), unit.players.filter(public_id="N1").count()) == (units, unit, 1)
    unit.name = "北京"
    unit_services.save_unit(world.admin, unit, "改回")
    assert [former.name for former in unit.former_names.all()] == ["京华"]


def move(world, day, **changed):
    record = player(1)
    for name, value in changed.items():
        setattr(record, name, value)
    players.edit_player(world.admin, record, "来函", day, is_typo=False)


def test_a_mistaken_change_is_undone_and_made_again_with_an_earlier_day(world, client, client_of):
    move(world, date(2024, 2, 1), unit=world.host)
    move(world, date(2024, 5, 1), name="温行远", unit=find_unit("上海"))
    latest, earlier = real_identities(player(1))
    with pytest.raises(RefusalError, match="latest"):
        players.undo_change(world.admin, earlier, "录错")
    staff, record = client_of(world.admin), f"/desk/register/players/{latest.player_id}/"
    address = f"{record}changes/{latest.pk}/undo/"
    assert address in staff.get(record).text
    assert address not in client.get("/players/00001/").text
    for _tap in range(2):
        assert staff.post(address, {"reason": "录错"}).url == record
        assert (player(1).name, changes_of(player(1))) == ("温柏川", [(date(2024, 2, 1), False, "北京", "江苏")])
    move(world, date(2024, 3, 1), name="温行远")
    assert changes_of(player(1))[0] == (date(2024, 3, 1), True, "温柏川", "温行远")


@pytest.mark.parametrize(
    ("row", "is_old"),
    [("温柏川,M,江苏", True), ("温行远,M,北京", True), ("温行远,M,上海", False), ("温行远,M,江苏", False)],
)
def test_a_file_that_undoes_a_change_is_called_old(world, row, is_old):
    move(world, date(2024, 2, 1), name="温行远", unit=world.host)
    found = register_preview(f"id,name,sex,unit\n00001,{row}")
    assert any("old file" in warning and "温行远 00001" in warning for warning in found.warnings) == is_old
