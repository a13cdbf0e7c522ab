"""Each kind of input is corrected from its page, and moves the lists exactly as its preview showed."""

from datetime import date

import pytest
from django.urls import reverse

from federation.register.models import Player, Title
from federation.register.services import titles
from federation.rulebook.models import RulebookVersion
from ratings.national.closing.inputs import awaiting_revision
from tests.tournaments.corrections.steps import (
    as_newcomer,
    carry_out,
    commit,
    new_version,
    propose,
    propose_report,
    ratings,
    refusal,
    revision_numbers,
    shown_moves,
    upset,
)
from tests.world import player, round_robin, run, table, text_of
from tournaments.corrections.services import committing
from tournaments.events.queries import approved_report
from tournaments.events.services import events
from tournaments.reports.services import workflow


@pytest.fixture
def officer(world, spring, client_of):
    yield client_of(world.rating_officer)
    assert not awaiting_revision()
    assert run("verify")[1]


def notice(client, name, number=2):
    return text_of(client.get(f"/lists/{name}/revisions/{number}/"))


def test_a_result_ripples_through_every_later_list(world, spring, officer, client):
    before = ratings()
    report = new_version(world, spring, round_robin(range(1, 5), upset))
    assert reverse("preview_approval", args=[spring.pk, 2]) in officer.get(spring.desk_url).text
    correction = propose_report(officer, report)
    assert (ratings(), approved_report(spring).number) == (before, 1)
    assert "温柏川 Wen Baichuan 00001 北京 2524 2514 −10" in text_of(officer.get(correction.get_absolute_url()))

    moved = carry_out(officer, correction)
    assert moved["2024-07"] == {"00001": (2524, 2514), "00004": (2459, 2474)}
    assert moved["2025-01"] == moved["2025-07"] == {"00001": (2536, 2527), "00004": (2438, 2452)}
    assert revision_numbers() == [1, 2, 2, 2]
    assert "The report of 春季赛 was corrected. The sheet was misread" in notice(client, "2025-07")
    assert "温柏川" in notice(client, "2024-07")
    found = text_of(client.get("/lists/2024-07/revisions/2/?q=qlq"))
    assert "秦朗谦" in found and "温柏川" not in found
    assert client.get("/lists/2024-07/revisions/3/").status_code == 404
    assert table("export_list", "2024-07", "--revision", 1)[0]["rating"] == "2524"
    assert "2524" in text_of(client.get("/lists/2024-07/?revision=1"))
    page = text_of(client.get("/players/00001/"))
    assert "2524 → 2514" in page and "春季赛 · +14.20 → +4.20" in page


@pytest.mark.slow
def test_the_wrong_player(world, spring, officer):
    moved = carry_out(officer, propose_report(officer, new_version(world, spring, round_robin([1, 2, 3, 8]))))
    assert moved["2024-07"]["00004"] == (2459, 2480)
    assert moved["2024-07"]["00008"][0] == 2440


@pytest.mark.slow
def test_dates_move_an_event_to_another_period(world, spring, officer):
    workflow.start_correction(world.chief, spring, "It was held in June")
    spring.first_day, spring.last_day = date(2024, 6, 5), date(2024, 6, 10)
    events.change_event(world.rating_officer, spring, spring.arbiters, "It was held in June")
    correction = propose_report(officer, world.submit(spring, round_robin(range(1, 5))))
    assert "2024-03-10 → 2024-06-10" in text_of(officer.get(correction.get_absolute_url()))
    carry_out(officer, correction)
    assert ratings()["2024-07"] == ratings()["2024-01"]
    assert "SPRING" in {line["event"] for line in table("export_changes", "2025-01")}


@pytest.mark.slow
def test_a_late_report_with_a_newcomer(world, officer, client):
    late = world.event(date(2024, 10, 10), name="迟到赛")
    correction = propose_report(officer, world.submit(late, as_newcomer([2, 3, *range(5, 13)], 1)))
    assert not Player.objects.filter(public_id="X1").exists()
    assert carry_out(officer, correction)["2025-01"]["X1"] == (None, 2553)  # 2440 + 25 × 4½
    assert revision_numbers() == [1, 1, 2, 2]
    assert "迟到赛 was approved after the list was published" in notice(client, "2025-01")


@pytest.mark.slow
def test_a_correction_that_moves_nothing_makes_no_revision(world, spring, officer):
    assert carry_out(officer, propose_report(officer, new_version(world, spring, round_robin(range(1, 5))))) == {}
    assert revision_numbers() == [1, 1, 1, 1]


@pytest.mark.slow
def test_an_event_is_voided_and_reinstated(world, spring, officer, client):
    before = ratings()
    carry_out(officer, propose(officer, "void_event", spring.pk, reason="It was never played"))
    assert ratings()["2024-07"] == before["2024-01"]
    assert "春季赛 was voided. It was never played" in notice(client, "2024-07")
    assert "Only an event with an approved report" in refusal(officer, "void_event", spring.pk)

    assert reverse("sanction", args=[spring.pk]) in officer.get(spring.desk_url).text
    events.decide_sanction(world.rating_officer, spring, grant=True, reason="The appeal succeeded")
    carry_out(officer, propose_report(officer, world.submit(spring, round_robin(range(1, 5)))))
    assert ratings() == before


@pytest.mark.slow
def test_a_sex(world, officer):
    world.approve(world.event(date(2025, 4, 10)), round_robin([14, 3, 4, 1]))
    world.publish("2025-07")
    moved = carry_out(officer, propose(officer, "correct_sex", player(14).pk))
    assert "00001" in moved["2025-07"]  # who no longer counts that opponent as 2300
    assert player(14).sex_corrected
    assert "00014" not in {row["id"] for row in table("export_list", "2024-01")}


def test_the_register_form_leaves_the_sex_alone(officer):
    data = {"public_id": "00001", "name": "温百川", "sex": "F", "unit": player(1).unit_id, "reason": "Misspelt"}
    assert officer.post(reverse("edit_player", args=[player(1).pk]), data).status_code == 302
    assert (player(1).name, player(1).sex) == ("温百川", "M")


def test_a_womens_title_blocks_a_change_of_sex(world, officer):
    titles.award_title(world.operator, player(13), Title.objects.get(code="woman-master"), None, "register")
    assert "must revoke it first" in refusal(officer, "correct_sex", player(13).pk)


@pytest.mark.slow
def test_an_award_is_added_redated_and_revoked(world, officer, client_of):
    admin, before = client_of(world.admin), ratings()
    given = {"title": "grandmaster", "basis": "placing", "awarded_on": "2024-05-01"}
    assert carry_out(admin, propose(admin, "correct_award", player(10).pk, **given))["2024-07"] == {
        "00010": (2420, 2550)
    }
    award = player(10).awards.get(title__code="grandmaster")
    moved = carry_out(
        admin, propose(admin, "correct_award", player(10).pk, award.pk, **given | {"awarded_on": "2024-08-01"})
    )
    assert moved == {"2024-07": {"00010": (2550, 2420)}}
    carry_out(admin, propose(admin, "correct_award", player(10).pk, award.pk, **given, revoke="on"))
    assert ratings() == before


@pytest.mark.slow
def test_a_title_officers_correction_awaits_the_rating_officer(world, officer, client_of):
    titles = client_of(world.title_officer)
    given = {"title": "grandmaster", "basis": "placing", "awarded_on": "2024-05-01"}
    correction = propose(titles, "correct_award", player(10).pk, **given)
    assert commit(officer, correction) == "ready"  # not theirs to decide
    assert commit(titles, correction) == "unsigned"
    assert revision_numbers() == [1, 1, 1, 1]
    assert "2420 2550 +130" in text_of(officer.get("/desk/periods/2024-07/"))
    world.publish("2024-07")
    committing.finish_signed_off()
    correction.refresh_from_db()
    assert (correction.state, correction.revisions.count()) == ("done", 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "rating", "move"), [(2, 2400, (2500, 2400)), (16, 2200, (None, 2200)), (10, "", (2420, None))]
)
def test_a_wrong_or_omitted_rating_in_the_opening_list(officer, client, number, rating, move):
    moved = carry_out(officer, propose(officer, "correct_opening", player(number).pk, rating=rating))
    assert moved["2024-01"] == {f"{number:05}": move}
    assert revision_numbers() == [2, 2, 2, 2]
    assert "The opening list was corrected." in notice(client, "2025-07")


@pytest.mark.slow
def test_a_correction_reaches_the_opponents_of_opponents(officer):
    moved = carry_out(officer, propose(officer, "correct_opening", player(4).pk, rating=2100))
    assert [("00006" in moved[name], "00009" in moved[name]) for name in ("2024-07", "2025-01", "2025-07")] == [
        (False, False),
        (True, False),
        (True, True),
    ]


def rulebook_data(officer, **changes):
    form = officer.get(reverse("edit_rulebook")).context["form"]
    return {field.name: field.initial for field in form if field.initial not in (None, False)} | changes


@pytest.mark.slow
def test_a_rulebook_for_later_lists_shows_what_it_would_have_done(officer):
    before = ratings()
    correction = propose(officer, "try_rulebook", **rulebook_data(officer, first_list="2026-01", k_established=30))
    shown = shown_moves(correction)
    assert {name: set(moves) for name, moves in shown.items()} == {"2025-07": {"00006", "00009", "00011", "00012"}}
    page = text_of(officer.get(correction.get_absolute_url()))
    assert "15 → 30" in page and "would have done to the last list" in page
    assert RulebookVersion.objects.count() == 1
    assert commit(officer, correction) == "done"
    assert (ratings(), RulebookVersion.objects.first().rules.k_established) == (before, 30)


@pytest.mark.slow
def test_a_rulebook_for_published_lists_revises_them(officer):
    correction = propose(officer, "try_rulebook", **rulebook_data(officer, first_list="2025-01", floor_removes="on"))
    assert carry_out(officer, correction)["2025-01"] == {"00015": (2090, None)}
    assert revision_numbers() == [1, 1, 2, 2]
