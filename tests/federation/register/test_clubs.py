from federation.register.models import Club, Player
from federation.register.queries.clubs import clubs_by_key
from federation.register.services.clubs import club_of
from tests.club import pupil
from tests.forms import form_on
from tests.hall import coach_of, new_club
from tests.importing import import_through, preview_of
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import EntryRequest
from tournaments.reports.display.schools import schools_among

IMPORT = "/desk/register/clubs/import/"


def rows():
    return sorted(Club.objects.values_list("name", "kind", "unit__name", "contact", "phone"))


def test_clubs_are_imported_and_then_brought_up_to_date(world, client, client_of):
    staff = client_of(world.admin)
    import_through(staff, IMPORT, text="名称,地市,联系人,电话\n青禾棋社,江苏省,陆棠,025-1\n青禾小学,上海,,")
    import_through(staff, IMPORT, text="名称,电话,联系人\n青禾棋社,025-2,\n青禾小学,,")
    assert rows() == [("青禾小学", "school", "上海", "", ""), ("青禾棋社", "club", "江苏", "陆棠", "025-2")]
    assert "025-2" in staff.get("/desk/register/clubs/").text
    assert "025-2" not in client.get("/open/join/").text + client.get("/units/江苏/").text


def test_an_import_of_clubs_says_what_is_wrong_with_each_line(world, client_of):
    text = f"名称,单位\n甲棋社,火星\n乙棋社,\n丙棋社,江苏\n丙棋社,上海\n北京队,江苏\n{'长' * 101},江苏"
    page = text_of(preview_of(client_of(world.admin), IMPORT, text=text))
    for fault in ("“火星” is not among", "needs its unit", "has this club too", "北京 already exists", "at most 100"):
        assert fault in page


def test_only_a_club_that_nothing_names_is_deleted(world, client_of):
    staff, used, unused = client_of(world.admin), new_club(world, "甲棋社"), new_club(world, "乙棋社")
    coach_of(world, used)
    assert "Merge it into another" in text_of(form_on(staff, f"/desk/register/clubs/{used.pk}/delete/").post())
    form_on(staff, f"/desk/register/clubs/{unused.pk}/delete/").post()
    assert list(Club.objects.all()) == [used] and "Deleted a club" in text_of(staff.get("/desk/audit/"))


def test_a_merged_club_leaves_everything_and_its_name_to_the_other(club, world, client_of):
    kept, duplicate = new_club(world, "青禾园"), new_club(world, "清禾园")
    Club.objects.update(kind="school")
    Player.objects.filter(public_id="PB").update(club=duplicate)
    coaches, (section,) = [coach_of(world, kept, "one"), coach_of(world, duplicate, "two")], club.announce()
    for coach, names in zip(coaches, ("安小满", "姓名,单位\n安小满,江苏\n曹一鸣,浙江"), strict=True):
        enter_squad(coach, section.competition, names)
    assert EntryRequest.objects.count() == 3
    form_on(client_of(world.admin), f"/desk/register/clubs/{duplicate.pk}/merge/").post(kept=kept.pk, reason="错字")
    assert [*Club.objects.all(), pupil("B").club, club_of(coaches[1]), clubs_by_key()["清禾园"]] == [kept] * 4
    assert list(EntryRequest.objects.values_list("player__public_id", "club")) == [("PA", kept.pk), ("PC", kept.pk)]
    assert schools_among(["清禾园二队"]) == {"清禾园二队"}
