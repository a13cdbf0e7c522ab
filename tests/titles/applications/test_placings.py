from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.services import titles
from ratings.national.closing.inputs import is_stale
from ratings.national.queries import current_revisions
from tests.titles.events import FINAL, FOUR, MEN, championship, correct, proposed, with_draws
from tests.world import player, round_robin, run, table
from titles.applications.models import Application, Route, TitleReview
from titles.applications.services import decisions, routes
from tournaments.crosstable.draft import Row, Team


def test_each_player_is_proposed_for_the_highest_title_not_held(world):
    run("award_title", "00002", "master", "--on", "2020-01-01", "--by", "norms")
    Route.objects.filter(places=16).update(places=3)
    event = championship(world)
    assert proposed(event) == [(1, "grandmaster"), (3, "master")]
    decisions.decide(world.title_officer, event.proposals.get(player=player(1)), "refused", "Not eligible")
    assert proposed(event) == [(1, "master"), (3, "master")]


def test_a_womens_championship_gives_womens_titles(world):
    draft = round_robin([13, 14, 15, 4])
    assert proposed(championship(world, draft=draft, division="women")) == [
        (13, "woman-grandmaster"),
        (14, "woman-master"),
        (15, "woman-master"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("fields", [{"final_stage": False}, {"group": "B"}])
def test_only_the_final_stage_of_the_routes_group_counts(world, fields):
    assert proposed(championship(world, **fields)) == []


@pytest.mark.slow
def test_computed_ranks_give_no_title(world, client_of):
    draft = round_robin(FOUR)
    event = championship(world, draft=replace(draft, rows=tuple(replace(row, rank=None) for row in draft.rows)))
    assert proposed(event) == [] and "states no ranks" in client_of(world.title_officer).get(event.desk_url).text


@pytest.mark.slow
def test_a_route_counts_between_its_dates(world, client_of):
    Route.objects.update(valid_until=date(2024, 3, 9))
    event, officer = championship(world, championship="youth"), client_of(world.title_officer)
    assert proposed(event) == []
    route = Route.objects.get(championship="youth", division="men")
    data = {**FINAL, "championship": "youth", "title": route.title_id, "places": 1, "times": 1, "reason": "Extended"}
    officer.post(
        reverse("edit_route", args=[route.pk]), {**data, "valid_from": "2024-03-10", "valid_until": "2024-03-10"}
    )
    for _ in range(2):
        officer.post(reverse("propose_again", args=[event.pk]))
    assert proposed(event) == [(1, "master")]
    route.places = 2
    with pytest.raises(RefusalError, match="only its dates"):
        routes.save_route(world.title_officer, route, "Wider")


@pytest.mark.slow
def test_top_three_twice_is_found_when_the_earlier_year_is_approved_last(world):
    later = championship(world)
    championship(world, [1, 4, 3, 2], date(2023, 3, 10))
    assert [number for number, title in proposed(later) if title == "grandmaster"] == [1, 3]
    assert [p.rank for p in later.proposals.get(player=player(3), title__code="grandmaster").placings] == [3, 3]


def test_only_the_playing_members_of_a_placed_team_are_proposed(world):
    Route.objects.filter(championship="team").update(places=1)
    draft, reserve = round_robin(FOUR), player(5)
    rows = (*draft.rows, Row(5, reserve.name, reserve.public_id, reserve.unit.name, reserve=True))
    teams = tuple(Team(row.unit, row.no) for row in draft.rows)
    draft = replace(draft, rows=tuple(replace(row, team=row.unit, rank=None) for row in rows), teams=teams)
    assert proposed(championship(world, draft=draft, championship="team", system="team")) == [(1, "master")]


@pytest.mark.slow
def test_a_corrected_placing_closes_its_proposal_and_questions_its_award(world):
    event = championship(world, championship="youth")
    correct(world, event, round_robin([2, 1, 3, 4]))
    assert proposed(event) == [(2, "master")]
    decisions.decide(world.title_officer, event.proposals.get(player=player(2)), "approved")
    correct(world, event, round_robin([2, 1, 3, 4], with_draws((3, 4))))
    assert not TitleReview.objects.exists()
    correct(world, event, round_robin(FOUR))
    assert proposed(event) == [(1, "master")]
    assert (TitleReview.objects.get().award.player, TitleReview.objects.get().award.revoked_on) == (player(2), None)


def test_the_award_lifts_the_next_list_and_its_revocation_asks_for_a_revision(world, on):
    championship(world, reversed(MEN))
    application = Application.objects.get(player=player(12))
    decisions.decide(world.title_officer, application, "approved")
    on("2024-07-02")
    world.publish("2024-07")
    assert [row["id"] for row in table("export_changes", "2024-07") if row["kind"] == "title_lift"] == ["00012"]
    assert next(row["rating"] for row in table("export_list", "2024-07") if row["id"] == "00012") == "2550"
    assert not is_stale(current_revisions().last())
    titles.revoke_title(world.title_officer, application.award, "A ruling")
    assert is_stale(current_revisions().last())
