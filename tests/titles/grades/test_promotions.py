from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from federation.imports.running import import_file
from federation.register.models import Player
from federation.register.services import players
from federation.register.services.titles import revoke_title
from ratings.pools.models import Profile, Step
from ratings.pools.queries.players import grades
from ratings.pools.services import profiles, rating
from tests.club import pool, pupil, title
from tests.forms import save_table
from tests.paths import SHARED
from tests.titles.grades.events import DAY, correct, hold, promoted
from tests.tournaments.events.helpers import change
from tests.world import player, round_robin, run, table, text_of
from titles.applications.models import TitleReview
from titles.applications.services import decisions as decision_services
from titles.applications.services import reviews
from titles.certificates import services as certificates
from titles.certificates.queries import event_of
from titles.grades.importers import GradeImporter
from titles.grades.models import Promotion
from titles.grades.queries import grades_awarded_in, table_on
from titles.grades.services import decisions, proposals
from titles.grades.table_file import read_steps
from tournaments.corrections.services import voiding
from tournaments.events.models import Event
from tournaments.reports.services import workflow

EARNED = {"A": "grade-4", "B": "grade-2", "C": "grade-5", "F": "grade-12"}


def test_approval_proposes_and_the_officer_awards_in_one_step(club, world, client_of):
    event, officer = hold(club), client_of(world.title_officer)
    url, ratings = reverse("promotions", args=[event.pk]), pool()
    page = officer.get(url)
    assert promoted(event) == EARNED and "in 5 rounds (5 over the board) is 60%; Grade 5 needs 45%" in text_of(page)
    assert "have changed" in text_of(officer.post(url, {"seen": "stale"}, follow=True))
    assert "Grades awarded: 4" in text_of(officer.post(url, {"seen": page.context["seen"]}, follow=True))
    award = pupil("A").awards.get(title=title("grade-4"))
    assert (award.awarded_on, event_of(award), pool()) == (DAY, event, ratings)
    run("award_promotions", "G1")
    correct(club, event, "ABCDFE")  # the one-day event's own awards were not held at its start
    assert promoted(event) == EARNED and not TitleReview.objects.exists()
    assert "grade-6" in str(table("export_promotions", "G1")[0])


def test_only_staff_set_the_ceiling_and_it_lowers_the_proposals(club):
    event = hold(club)
    with pytest.raises(PermissionDenied):
        proposals.set_ceiling(club.organiser, event, title("association-master"))
    proposals.set_ceiling(club.officer, event, title("grade-5"))
    assert promoted(event) == {"A": "grade-5", "C": "grade-5", "F": "grade-12"}


def test_a_correction_proposes_what_is_new_and_refers_what_is_lost(club, world):
    event = hold(club)
    run("award_promotions", "G1")
    correct(club, event, "CBADFE")
    assert promoted(event) == EARNED | {"C": "grade-4"}
    review = TitleReview.objects.get()
    assert (review.award.player, review.award.revoked_on) == (pupil("A"), None)
    reviews.settle(world.title_officer, review, revoke=True, reason="成绩更正")
    assert promoted(event) == EARNED | {"A": "grade-5", "C": "grade-4"}


def test_a_grade_that_a_higher_one_covered_is_referred_when_the_cover_goes(club, world):
    event = hold(club, ceiling="grade-5")
    decisions.award_all(world.operator, [event])
    proposals.set_ceiling(club.officer, event, title("grade-1"))
    assert promoted(event)["A"] == "grade-4" and not TitleReview.objects.exists()
    proposals.set_ceiling(club.officer, event, None)
    assert TitleReview.objects.get(award__player=pupil("A")).award.title.code == "grade-5"


def test_an_award_moves_the_proposals_of_a_later_event(club):
    hold(club)
    later = hold(club, code="G2", day=DAY + timedelta(7))
    run("award_promotions", "G1")
    assert promoted(later) == {"A": "grade-2", "B": "grade-1", "C": "grade-4", "F": "grade-11"}


def test_a_promotion_moves_no_rating_of_an_unverified_player(club, world):
    players.save_player(club.officer, Player(public_id="PN", name="江小鱼", sex="F", unit=world.host))
    event, ratings = hold(club, "NABCDE"), pool()
    run("award_promotions", "G1")
    assert promoted(event)["N"] == "grade-10" and pool() == ratings


def test_a_notice_is_public_and_ends_in_the_award(club, world, client):
    event = hold(club)
    assert "Grade 4 needs" not in text_of(client.get(event.get_absolute_url()))
    profiles.set_hidden(club.officer, pupil("C"), True, "家长要求")
    decisions.award_all(world.title_officer, [event], with_notice=True)
    page = text_of(client.get(event.get_absolute_url()))
    assert "Grade 4 needs 75%" in page and pupil("C").name not in page
    assert event.name in text_of(client.get("/titles/notices/"))
    objected = event.promotions.get(player=pupil("B"))
    decisions.refuse(world.title_officer, objected, "冒名参赛")
    decisions.award_after_notice()
    assert not Promotion.objects.filter(state="awarded").exists()
    event.promotions.filter(state="on-notice").update(notice_until=timezone.localdate() - timedelta(1))
    decisions.award_after_notice()
    assert Promotion.objects.filter(state="awarded").count() == 3
    decisions.propose_again(world.title_officer, objected)
    assert promoted(event) == EARNED


def test_only_the_officer_awards_a_banned_player_and_only_singly(club, world, client_of):
    event, today = hold(club), timezone.localdate()
    decisions.award_all(world.title_officer, [event], with_notice=True)
    save_penalty(world.admin, Penalty(player=pupil("A"), first_day=today, grounds="使用软件"))
    save_penalty(world.admin, Penalty(player=pupil("B"), first_day=DAY, last_day=DAY, grounds="冒名参赛"))
    event.promotions.update(notice_until=today - timedelta(1))
    decisions.award_after_notice()
    run("award_promotions", "G1")
    waiting = event.promotions.filter(state="proposed", notice_until=None)
    assert {each.player for each in waiting.all()} == {pupil("A"), pupil("B")}
    assert event.promotions.filter(state="awarded").count() == 2
    officer, url = client_of(world.title_officer), reverse("promotions", args=[event.pk])
    page = text_of(officer.get(url))
    assert "使用软件" in page and "Award them all" not in page
    officer.post(url, {"award": waiting.get(player=pupil("B")).pk})
    assert waiting.get().player == pupil("A") and pupil("B").awards.filter(title=title("grade-2")).exists()


def test_no_way_leads_to_a_grade_event_under_aliases(club):
    aliased, (plain, graded) = club.event("G1", pseudonymous=True), club.announce(*[(None, "grandmaster")] * 2)
    Event.objects.filter(pk=graded.event_id).update(grades_up_to=title("grade-1"))
    for attempt in (
        lambda: proposals.set_ceiling(club.officer, aliased, title("grade-1")),
        lambda: club.event("G2", pseudonymous=True, grades_up_to=title("grade-1")),
        lambda: change(club.organiser, graded.event, pseudonymous=True),
        lambda: change(club.organiser, plain.event, pseudonymous=True),
    ):
        with pytest.raises(RefusalError, match="can't both award grades and use aliases"):
            attempt()
    assert list(Event.objects.filter(pseudonymous=True).values_list("code", "grades_up_to")) == [("G1", None)]


@pytest.mark.parametrize("awarded", ["before the upgrade", "after the upgrade", "before the aliases"])
def test_a_grade_from_an_event_under_aliases_names_neither_it_nor_its_day(club, world, client, awarded):
    event = hold(club)
    if awarded != "after the upgrade":
        run("award_promotions", "G1")
    if awarded == "before the aliases":
        proposals.set_ceiling(club.officer, event, None)
        workflow.start_correction(club.organiser, event, "改用化名")
        change(club.officer, event, pseudonymous=True)
    else:
        Event.objects.filter(pk=event.pk).update(pseudonymous=True)
        rating.make_private(event.code)
        import_module("titles.migrations.0008_days_under_aliases").hide_days(apps, None)
        run("award_promotions", "G1")
    assert pupil("A").name not in text_of(client.get(event.get_absolute_url()))
    certificate = certificates.issue(world.title_officer, pupil("A").awards.get(title=title("grade-4")))
    paths = [each.get_absolute_url() for each in (pupil("A"), pupil("A").unit, certificate)]
    pages = [client.get(path) for path in (*paths, reverse("feed"), "/api/v1/titles/awards", "/titles/")]
    assert {page.status_code for page in pages} == {200} and "Grade 4" in pages[0].text
    assert not [page.wsgi_request.path for page in pages if event.name in page.text or "2024-03-10" in page.text]


def test_a_new_table_holds_from_its_day(club, world, client_of):
    before, after = hold(club), hold(club, code="G2", day=date(2024, 5, 1))
    form = {
        "valid_from": "2024-04-01",
        "least_players": 6,
        "least_rounds": 5,
        "least_played_percent": 50,
        "reason": "新标准",
    }
    officer, url = client_of(world.title_officer), reverse("edit_promotion_table")
    assert "line 2" in text_of(officer.post(url, form | {"lines": "原等级,得分率,晋升等级\n六级,90%,七级"}))
    save_table(officer, url, form | {"lines": "原等级,得分率,晋升等级\n六级,0.9,三级"})
    assert (promoted(before), promoted(after)) == (EARNED, {"A": "grade-3"})


@pytest.mark.parametrize("name", ["grades.csv?lang=zh-hans", "grades.xlsx"])
def test_the_downloaded_table_reads_back(world, client, name):
    steps, warnings = read_steps(client.get(f"/titles/{name}").getvalue())
    assert (steps, warnings) == (table_on(DAY).table.steps, [])


def test_a_contradictory_table_is_refused(world):
    with pytest.raises(RefusalError, match="contradicts"):
        read_steps(b"from,percent,to\ngrade-6,70,grade-5\ngrade-6,60,grade-4")


def test_the_first_table_is_the_standard(world):
    standard = SHARED / "data/grade-promotion.csv"
    if not standard.exists():
        pytest.skip("needs ../shared")
    assert set(read_steps(standard.read_bytes())[0]) == set(table_on(DAY).table.steps)


def test_a_provincial_championship_gives_grades_by_placing(world):
    run("award_title", "00002", "master", "--on", "2020-01-01", "--by", "norms")
    event = world.event(championship="provincial", group="A", division="men", final_stage=True, is_unrated=True)
    world.approve(event, round_robin(range(1, 5)))
    proposed = dict(event.proposals.values_list("player__public_id", "title__code"))
    assert proposed == {"00001": "association-master", "00003": "association-master", "00004": "candidate-master"}
    decision_services.decide(world.title_officer, event.proposals.get(player=player(4)), "approved")
    assert [award.player for _event, award in grades_awarded_in([event])] == [player(4)]


def test_a_notice_given_by_mistake_is_taken_back(club, world, client_of):
    event, officer = hold(club), client_of(world.title_officer)
    decisions.award_all(world.title_officer, [event], with_notice=True)
    page = officer.post(reverse("promotions", args=[event.pk]), {"take_back": ""}, follow=True)
    assert "taken off notice: 4" in text_of(page) and "Award them all" in text_of(page)
    assert set(event.promotions.values_list("state", "notice_until")) == {("proposed", None)}


def test_two_events_on_one_day_are_judged_from_the_same_grade(club):
    first = hold(club)
    run("award_promotions", "G1")
    second = hold(club, "CBADFE", code="G2")
    run("award_promotions", "G2")
    assert promoted(first) == EARNED and promoted(second) == EARNED | {"A": "grade-5", "C": "grade-4"}
    assert grades([pupil("A").pk, pupil("C").pk]) == dict.fromkeys([pupil("A").pk, pupil("C").pk], title("grade-4"))
    correct(club, first, "ADCBFE")
    assert not TitleReview.objects.filter(award__player=pupil("B")).exists()  # the second event still earns it
    run("verify")


def test_a_review_shows_the_corrected_score_and_closes_when_it_is_corrected_back(club, world, client_of):
    event = hold(club)
    run("award_promotions", "G1")
    correct(club, event, "CBADFE")
    page = text_of(client_of(world.title_officer).get(reverse("settle_review", args=[TitleReview.objects.get().pk])))
    assert "is 60%" in page and "is 100%" not in page
    correct(club, event, "ABCDFE")
    assert promoted(event) == EARNED and not TitleReview.objects.filter(settled_on=None).exists()
    run("verify")


@pytest.mark.parametrize("is_awarded", [False, True])
def test_a_refusal_outlasts_corrections_until_the_officer_takes_it_back(club, world, is_awarded):
    event, officer = hold(club), world.title_officer
    if is_awarded:
        run("award_promotions", "G1")
        revoke_title(officer, event.promotions.get(player=pupil("A")).award, "冒名顶替")
    else:
        decisions.refuse(officer, event.promotions.get(player=pupil("A")), "冒名顶替")
    for order in ("CBADFE", "ABCDFE", "CBADFE"):
        correct(club, event, order)
        assert "A" not in promoted(event)
    refused = event.promotions.get(player=pupil("A"), state="refused")
    assert refused.reason == "冒名顶替"
    decisions.propose_again(officer, refused)
    assert promoted(event)["A"] == "grade-5"
    run("verify")


def record(world, player_id, *codes):
    lines = (f"{player_id},{code},{2020 + year}-05-01" for year, code in enumerate(codes))
    import_file(GradeImporter(world.title_officer, basis="promotion"), "\n".join(["id,grade,date", *lines]).encode())


def test_an_imported_player_starts_from_the_highest_grade_until_the_first_event(club, world):
    record(world, "PG", "grade-10", "grade-3")
    assert Profile.objects.get(player=pupil("G")).start == 1650
    Profile.objects.filter(player=pupil("G")).update(start=None)  # as the last release left it
    event = club.hold("E1", "G=A")
    assert Step.objects.get(player=pupil("G")).before == 1650
    record(world, "PG", "grade-1")
    assert Profile.objects.get(player=pupil("G")).start == 1650
    voiding.void_event(world.admin, event, "Never played")
    assert Profile.objects.get(player=pupil("G")).start == 1750
    run("verify")


def test_a_newcomer_is_rated_again_from_the_highest_grade_of_the_file(club, world):
    players.save_player(club.officer, Player(public_id="PN", name="江小鱼", sex="F", unit=world.host))
    club.hold("E1", "N=A")
    record(world, "PN", "grade-10", "grade-3")
    assert Step.objects.get(player=pupil("N")).before == 1650
    run("verify")
