"""What a correction's preview says of norms and titles, and what voidings and merges do to them."""

from dataclasses import replace
from datetime import date

import pytest

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.rulebook import services as rulebook
from tests.titles.events import (
    MEN,
    championship,
    correct,
    draft_application,
    norm_holders,
    proposed,
    sent_application,
    title_event,
    two_events,
    with_draws,
)
from tests.tournaments.corrections.steps import commit, new_version, propose, propose_report, record, refusal
from tests.world import load, player, round_robin, text_of, with_row
from titles.applications.models import TitleReview
from titles.applications.queries import checklist
from titles.applications.services import applications, decisions
from titles.norms.queries import rules_on, standing_norms
from tournaments.corrections.services import merging, voiding


@pytest.fixture
def officer(world, client_of):
    return client_of(world.rating_officer)


def awarded(world, number):
    application = sent_application(world.operator, number)
    decisions.decide(world.title_officer, application, "approved")
    return application.award


def effect(correction):
    return [[(kind, public_id) for kind, public_id, *_rest in side] for side in (correction.gained, correction.lost)]


@pytest.mark.slow
def test_the_preview_names_the_norms_and_the_title_that_rests_on_one(world, officer):
    first, _second = two_events(world)
    award = awarded(world, 6)
    report = new_version(world, first, round_robin(MEN, with_draws((6, 7), (6, 8))))
    correction = propose_report(officer, report)
    assert effect(correction) == [[("doubt", "00006"), ("norm", "00007")], [("norm", "00006")]]
    page = text_of(officer.get(correction.get_absolute_url()))
    assert "Norm lost" in page and "Title goes to the title officer" in page
    assert (norm_holders(first), TitleReview.objects.count()) == ([1, 2, 3, 4, 5, 6], 0)

    assert commit(officer, correction) == "done"
    award.refresh_from_db()
    assert (norm_holders(first), TitleReview.objects.get().award, award.revoked_on) == ([1, 2, 3, 4, 5, 7], award, None)


@pytest.mark.slow
def test_voiding_takes_back_norms_and_proposals(world, officer):
    first, second = two_events(world)
    award, final = awarded(world, 1), championship(world, range(5, 9), date(2024, 2, 1))
    for event in (first, final):
        assert commit(officer, propose(officer, "void_event", event.pk)) == "done"
    assert (norm_holders(first), len(norm_holders(second)), proposed(final)) == ([], 6, [])
    assert TitleReview.objects.get().award == award


@pytest.fixture
def split(world):
    """Player 1's second norm is under another record, X1."""
    load("players", "id,name,sex,unit,title,rating\nX1,温柏川,M,北京,grade-1,2510", "2024-01")
    first, second = title_event(world), title_event(world, date(2024, 4, 10), name="夏季赛")
    world.approve(first, round_robin(MEN))
    world.approve(second, with_row(round_robin(MEN, with_draws((11, 12))), 1, id="X1"))
    return first, second


@pytest.mark.slow
def test_a_merge_joins_the_norms_and_its_undoing_refers_the_title(world, split):
    merge = merging.merge(world.admin, record("X1"), player(1), "One person")
    award = awarded(world, 1)
    merging.undo(world.admin, merge, "Two people")
    assert [norm.event for norm in record("X1").norms.all()] == [split[1]]
    assert [(review.award, review.event) for review in TitleReview.objects.all()] == [(award, split[1])]


@pytest.mark.slow
def test_undoing_takes_the_norm_out_of_an_open_application(world, split):
    merge = merging.merge(world.admin, record("X1"), player(1), "One person")
    correct(world, split[1], round_robin(MEN, with_draws((10, 12))))
    application = sent_application(world.operator, 1)
    merging.undo(world.admin, merge, "Two people")
    assert record("X1").attempts.filter(calculation__is_current=True).count() == 1
    with pytest.raises(RefusalError, match="can't succeed"):
        decisions.decide(world.title_officer, application, "approved")


@pytest.mark.slow
def test_a_norm_that_a_correction_moved_decides_which_record_is_kept(world, split, officer):
    correct(world, split[1], round_robin(MEN, with_draws((11, 12))))
    pair = record("X1").pk, player(1).pk
    assert "to the record 00001. Keep that one" in refusal(officer, "merge_players", *pair, kept=pair[0])
    assert commit(officer, propose(officer, "merge_players", *pair, kept=pair[1])) == "done"
    assert standing_norms().filter(player=player(1)).count() == 2


@pytest.fixture
def short_of_games(world):
    """Player 6 has two norms of 11 games and an event without one, where 30 games are needed."""
    two_events(world)
    third = title_event(world, date(2024, 2, 10), name="冬季赛")
    world.approve(third, round_robin(MEN[::-1], with_draws((1, 2))))
    return third


def change_rules(world, **changes):
    rules = replace(rules_on(date(2024, 5, 1)), **changes)
    rulebook.add_rulebook(world.admin, rules, Period.named("2024-07"), "Our reading")


@pytest.mark.slow
def test_games_from_any_title_event_count_only_with_the_switch(world, short_of_games, client, on):
    change_rules(world, application_games=30)
    application = draft_application(world.operator, 6)
    with pytest.raises(RefusalError, match="can't succeed"):
        applications.submit(world.operator, application)
    assert "Games: 22 of 30" in text_of(client.get("/players/00006/"))

    change_rules(world, games_from_any_title_event=True)
    page = text_of(client.get("/players/00006/"))
    assert "Games: 33 of 30. Events: 2 of 2. Enough" in page and "No norm, but its 11 games count" in page
    assert "with or without a norm" in text_of(client.get("/rules/"))
    assert all(condition.met for condition in checklist(application))
    one_norm = checklist(application, list(application.norms.all())[:1])
    assert "application_events" in {condition.finding.code for condition in one_norm if not condition.met}
    on("2028-02-11")  # the day after that event's four years
    assert [c.finding.code for c in checklist(application) if not c.met] == ["application_games"]


@pytest.mark.slow
def test_a_title_that_rested_on_such_games_is_referred_when_they_go(world, short_of_games):
    change_rules(world, application_games=30, games_from_any_title_event=True)
    award = awarded(world, 6)
    correct(world, short_of_games, round_robin(MEN[::-1], with_draws((1, 3))))
    assert not TitleReview.objects.exists()
    voiding.void_event(world.rating_officer, short_of_games, "Never played")
    assert TitleReview.objects.get().award == award
