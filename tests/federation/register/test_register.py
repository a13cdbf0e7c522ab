from fractions import Fraction

import pytest
from django.utils import timezone

from federation.audit.models import AuditEntry
from federation.core.periods import Period
from federation.register.models import Player, Title, Unit
from federation.register.queries.players import search_players
from federation.register.queries.titles import best_titles
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import rulebook_for
from federation.rulebook.rules import Rulebook
from tests.tournaments.corrections.steps import commit, work
from tests.world import load, player, text_of
from tournaments.corrections.models import Correction

pytestmark = pytest.mark.database


@pytest.mark.parametrize("query", ["曾云", "曾雲舒", "zengyun", "Zeng Yunshu", "zys", "k9"])
def test_search(world, query):
    load("players", "id,name,sex,unit\nK9,曾云舒,F,北京")
    assert [found.name for found in search_players(query)] == ["曾云舒"]


@pytest.mark.parametrize("query", ["", "%", "_", "'"])
def test_a_query_is_only_text(world, query):
    assert not search_players(query)


def test_staff_add_and_change_a_player_with_a_reason(world, client_of):
    client = client_of(world.title_officer)
    form = {"name": "纪 云舒", "sex": "F", "unit": world.host.pk}
    refused = client.post("/desk/register/players/new/", {**form, "public_id": "110101199003077777"})
    assert "ID card number" in text_of(refused)
    page = client.post("/desk/register/players/new/", form).url
    assert "required" in text_of(client.post(page, {**form, "name": "纪云"}))
    client.post(page, {**form, "name": "纪云", "public_id": "other", "reason": "户籍更名"})
    assert Player.objects.get(public_id="DJ0000001").name == "纪云"
    entry = AuditEntry.objects.first()
    assert (entry.actor, entry.reason, entry.details) == (world.title_officer, "户籍更名", {"name": ["纪云舒", "纪云"]})
    assert "户籍更名" in text_of(client.get("/desk/audit/?q=纪云"))


def test_a_title_is_recorded_with_its_day_and_revoked_with_a_reason(world, client_of, client):
    officer = client_of(world.title_officer)
    form = {
        "title": Title.objects.get(code="master").pk,
        "awarded_on": "2023-04-05",
        "basis": "norms",
        "reason": "公告",
    }
    assert (
        client_of(world.rating_officer).post(f"/desk/register/players/{player(1).pk}/title/", form).status_code == 200
    )
    officer.post(f"/desk/register/players/{player(1).pk}/title/", form)
    assert "Master 2023-04-05" in text_of(client.get("/players/00001/"))
    officer.post(f"/desk/register/awards/{player(1).awards.get(basis='norms').pk}/revoke/", {"reason": "有误"})
    assert "Master 2023-04-05 By norms Revoked" in text_of(client.get("/players/00001/"))
    assert str(best_titles(timezone.localdate())[player(1).pk]) == "Grade 1"


def test_a_unit_is_not_added_twice_under_another_spelling(world, client_of):
    page = client_of(world.admin).post("/desk/register/units/new/", {"name": "廣東省", "kind": "province"})
    assert "广东 already exists" in text_of(page)
    assert Unit.objects.filter(key="广东").count() == 1


def test_the_first_rulebook_holds_the_defaults(world):
    version = RulebookVersion.objects.get()
    assert version.rules == Rulebook() and version.data.keys() == vars(Rulebook()).keys() - {"engine_version"}


@pytest.mark.slow
def test_a_changed_rulebook_is_a_new_version_from_its_list(world, client_of):
    client = client_of(world.rating_officer)
    blank = client.get("/desk/rulebook/new/").context["form"]
    form = {field.name: field.initial for field in blank if field.initial} | {"first_list": "2025-01", "reason": "决议"}
    assert "Nothing differs" in text_of(client.post("/desk/rulebook/new/", form, follow=True))
    for wrong in ({"unit_share": "4/3"}, {"unrated_share": "0"}, {"deductions": "4"}, {"lifts": "king: 2600"}):
        assert "Write it like this" in text_of(client.post("/desk/rulebook/new/", form | wrong, follow=True))
    client.post("/desk/rulebook/new/", form | {"deductions": "4：20，6：30", "unrated_share": "25%"}, follow=True)
    assert RulebookVersion.objects.count() == 1  # its effect comes first
    work()
    commit(client, Correction.objects.get())
    before, after = (rulebook_for(Period.named(name)).rules for name in ("2024-07", "2025-01"))
    assert (before, after.deductions, after.unrated_share) == (Rulebook(), {4: 20, 6: 30}, Fraction(1, 4))
