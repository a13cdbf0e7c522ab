"""Rankings and promotions are part of each preview."""

import pytest
from django.urls import reverse

from federation.register.models import Player
from ratings.rankings.services import editions
from tests.club import pupil, title
from tests.ratings.rankings.circuit import Circuit
from tests.titles.grades.events import hold, promoted
from tests.tournaments.corrections.steps import commit, propose_report
from tests.world import round_robin, text_of
from tournaments.competitions.models import SignupRequest
from tournaments.families.services import signups
from tournaments.reports.services import workflow

pytestmark = pytest.mark.slow


def test_a_preview_names_the_published_ranking_that_it_changes(world, client_of):
    circuit, officer = Circuit(world), client_of(world.rating_officer)
    event, edition = circuit.hold("D"), circuit.publish()
    workflow.start_correction(world.chief, event, "Wrong players")
    correction = propose_report(officer, world.submit(event, round_robin([2, 1, 3, 4])))
    page = text_of(officer.get(correction.get_absolute_url()))
    assert "No published list will change" not in page and not editions.is_stale(edition)
    assert "Open ranking, list 1 This published list will await a revision" in page
    assert "00001 · Open ranking 250 · 春季赛 Ranking points lost" in page
    assert "00001 · Open ranking 163 · 春季赛 Ranking points gained" in page and "00003 · Open" not in page
    assert commit(officer, correction) == "done" and editions.is_stale(edition)
    assert "No published list changed" not in text_of(officer.get(correction.get_absolute_url()))


def test_a_corrected_verification_previews_its_promotions(club, world, client_of):
    request = SignupRequest.objects.create(
        user=world.user("parent"), name="江小鱼", sex="F", unit=world.host, grade=title("grade-6")
    )
    signups.verify(club.officer, request, None, title("grade-6"))
    Player.objects.filter(name="江小鱼").update(public_id="PN")
    event, form = hold(club, "NBCDFE"), {"grade": title("grade-4").pk, "reason": "看错了"}
    page = text_of(client_of(club.officer).post(reverse("correct_verification", args=[request.pk]), form))
    assert f"PN · Grade 4 {event} Proposal closed" in page and f"PN · Grade 2 {event} Promotion proposed" in page
    assert promoted(event)["N"] == "grade-4" and pupil("N").profile.grade == title("grade-6")
