import re
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import translation

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.rulebook import services as rulebook
from federation.rulebook.models import RulebookVersion
from federation.rulebook.names import ENGINE_VERSIONS
from federation.rulebook.queries import rulebook_for
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.engine.versions import ENGINES
from tests.tournaments.corrections.steps import carry_out, commit, propose, ratings, refusal, revision_numbers, work
from tests.world import run, text_of


@pytest.fixture
def officer(world, client_of):
    return client_of(world.rating_officer)


def opened(client, name=""):
    """What a browser would send from the untouched form."""
    form = client.get(reverse("edit_rulebook"), {"list": name}).context["form"]
    return {field.name: field.initial for field in form if field.initial not in (None, False)}


def change(client, form=None, **figures):
    correction = propose(client, "try_rulebook", **(form or opened(client)) | figures)
    page = text_of(client.get(correction.get_absolute_url()))
    assert commit(client, correction) == "done"
    return page


def figures(name, *lists):
    return [getattr(rulebook_for(Period.named(each)).rules, name) for each in lists]


LISTS = ("2027-01", "2027-07", "2028-01")


@pytest.mark.slow
def test_a_scheduled_change_stays_where_it_is(officer, client):
    change(officer, first_list="2028-01", k_established=20, reason="For later")
    page = change(officer, first_list="2027-07", report_days=10)
    assert "still begin with the list 2028-01 K of an established player 15 → 20" in page
    assert (figures("k_established", *LISTS), figures("report_days", *LISTS)) == ([15, 15, 20], [14, 10, 10])
    public = text_of(client.get("/rules/"))
    assert re.search(
        "Version 4 · from the list 2028-01 For later.* 15 → 20 .*Version 3 · from the list 2027-07", public
    )
    assert "Version 2 · from the list 2028-01 Replaced" in public
    assert "and then 20" in text_of(client.get("/rules/?version=4"))


@pytest.mark.slow
def test_a_later_change_of_the_same_figure_stands_and_can_be_taken_back(officer):
    change(officer, first_list="2028-01", k_established=20)
    assert "2028-01, your edit no longer holds for K of" in change(officer, first_list="2027-07", k_established=18)
    assert figures("k_established", *LISTS) == [15, 18, 20]
    change(officer, opened(officer, "2028-01"), k_established=18)
    assert figures("k_established", *LISTS) == [15, 18, 18]


@pytest.mark.slow
def test_two_officers_edits_both_hold(world, officer, client_of):
    colleague = client_of(world.admin)
    mine, theirs = opened(officer), opened(colleague)
    change(colleague, theirs, k_top=12, lifts=theirs["lifts"].replace("2550", "2560"))
    change(officer, mine, k_new=30, lifts=mine["lifts"].replace("2450", "2460"))
    rules = rulebook_for(Period.named("2026-01")).rules
    assert (rules.k_top, rules.k_new, rules.lifts["grandmaster"], rules.lifts["master"]) == (12, 30, 2560, 2460)


@pytest.mark.slow
def test_an_edit_of_the_same_figure_is_told_of_the_colleagues(world, officer, client_of):
    mine = opened(officer) | {"k_top": 11}
    change(client_of(world.admin), k_top=12)
    assert "Admin changed this: K at the top 10 → 12" in refusal(officer, "try_rulebook", **mine)
    assert "12 → 11" in change(officer, mine, newest=2)


@pytest.mark.slow
def test_a_proposal_is_overtaken_by_another(world, officer, client_of):
    waiting = propose(officer, "try_rulebook", **opened(officer) | {"k_top": 11})
    change(client_of(world.admin), k_top=12)
    assert commit(officer, waiting) == "ready"
    officer.post(reverse("preview_again", args=[waiting.pk]))
    work()
    assert "changed this meanwhile: K at the top 10 → 12" in text_of(officer.get(waiting.get_absolute_url()))


def test_an_edit_that_contradicts_a_scheduled_one_is_refused(world):
    rules = RulebookVersion.objects.get().rules
    rulebook.add_rulebook(world.admin, replace(rules, open_standard_minutes=20), Period.named("2028-01"), "Later")
    with pytest.raises(RefusalError, match="From the list 2028-01"):
        rulebook.add_rulebook(world.admin, replace(rules, open_blitz_minutes=30), Period.named("2027-07"), "Sooner")
    assert RulebookVersion.objects.count() == 2


@pytest.mark.slow
@pytest.mark.parametrize("lists", [[], ["2024-07"]], ids=["imported", "worked out"])
def test_a_higher_floor_shows_who_leaves_the_list(world, officer, lists):
    for name in lists:
        world.publish(name)
    page = change(officer, floor_men=2420)
    assert "0 join the public list and 2 leave it" in page and "00011 leaves the list" in page
    assert set(revision_numbers()) == {1} and not awaiting_revision()


@translation.override("en")  # puts back the language that its requests leave active
def test_the_chinese_pages_show_no_codes_and_read_their_own_words(world, officer):
    officer.cookies["django_language"] = "zh-hans"
    form = opened(officer)
    edits = {
        "entrant_titles": "大师：二级棋士\n特级大师：大师",
        "ladder_starts": form["ladder_starts"].replace("400", "500"),
    }
    proposal = change(officer, form, arbiter_grade="first", **edits)
    assert "一级棋士 → 二级棋士" in proposal and "400 → 500" in proposal
    pages = (text_of(officer.get(path)) for path in ("/desk/rulebook/", "/desk/rulebook/new/", "/rules/"))
    assert not re.findall(r"master|grade|national|beginner|first|\bv\d", " ".join([proposal, *pages]))


@pytest.mark.slow
def test_a_fix_of_the_engine_applies_from_the_list_that_staff_choose(spring, officer, monkeypatch):
    monkeypatch.setitem(ENGINES, 2, replace(ENGINES[1], k_factor=lambda state, rules: 40))
    monkeypatch.setitem(ENGINE_VERSIONS, 2, "Version 2: K is 40")
    before = ratings()
    assert not awaiting_revision() and run("verify")[1]

    correction = propose(officer, "try_rulebook", **opened(officer) | {"first_list": "2025-01", "engine_version": 2})
    assert "→ Version 2: K is 40" in text_of(officer.get(correction.get_absolute_url()))
    assert carry_out(officer, correction).keys() == {"2025-01", "2025-07"}
    assert (revision_numbers(), ratings()["2024-07"]) == ([1, 1, 2, 2], before["2024-07"])
    assert not awaiting_revision() and run("verify")[1]
    assert "Another version of the calculation" in text_of(officer.get("/lists/2025-01/revisions/2/"))
    for query, k in (("", 40), ("?revision=1", 10)):
        assert officer.get(f"/players/00001/2025-01/{query}").context["calculation"].steps.lines[0].k == k

    monkeypatch.delitem(ENGINES, 2)
    assert not run("verify")[1]
