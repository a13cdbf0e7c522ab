from federation.register.models import Unit
from federation.setup import places
from federation.site.models import Federation
from tests.forms import form_on
from tests.world import text_of


def units():
    return dict(Unit.objects.values_list("name", "kind"))


def steps(client):
    return [step.title for step in client.get("/desk/setup/").context["steps"]]


def test_the_national_units_are_those_that_migrate_leaves(db):
    assert units() == places.units_of("") and len(units()) == 39


def test_the_table_has_every_province_and_prefecture():
    assert len(places.PROVINCES) == 31 and len(" ".join(places.PREFECTURES.values()).split()) == 333


def test_the_steps_follow_the_answers_and_end_with_a_competition(world, client_of):
    Federation.objects.update(name="")
    admin = client_of(world.admin)
    assert steps(admin) == [] and form_on(admin, "/desk/setup/").values()["national"] == ["on"]
    form_on(admin, "/desk/setup/").post(name="某省象棋协会", kind="provincial", province="浙江")
    assert steps(admin)[:3] == ["Import players", "Import clubs and schools", "Import arbiters"]
    assert "other readings" not in text_of(admin.get("/desk/setup/"))
    assert "other readings" in text_of(admin.get("/desk/setup/rules/"))
    form_on(admin, "/desk/setup/").post(kind="club", national=None)
    assert steps(admin) == [
        *("Import players", "Invite a person", "Set the public URL", "Review the rules", "Create a competition")
    ]
    assert "other readings" not in text_of(admin.get("/desk/setup/rules/"))


def test_a_province_replaces_the_unused_units_and_a_wrong_one_is_undone(world, client_of):
    Unit.objects.create(name="铁路", key="铁路")
    admin, before = client_of(world.admin), units()
    used = {*Unit.objects.filter(players__isnull=False).values_list("name", flat=True), "铁路"}
    assert "Choose the province" in text_of(form_on(admin, "/desk/setup/").post(name="协会", kind="provincial"))
    for province in ("辽宁", "江苏"):
        form_on(admin, "/desk/setup/").post(name="协会", kind="provincial", province=province)
        assert units().keys() == used | places.units_of(province).keys()
    assert units()["苏州"] == "prefecture" and "西藏" not in units()
    form_on(admin, "/desk/setup/").post(kind="national")
    assert units() == before
