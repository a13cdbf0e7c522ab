"""Long work goes in steps, which resume after a kill and do only what was agreed to."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from federation.jobs import services as jobs
from federation.jobs import steps
from federation.jobs.models import Job
from federation.register.models import Award, Player
from tests.club import pupil
from tests.forms import form_on
from tests.hall import Hall
from tests.titles.grades.events import hold
from tests.world import text_of
from titles.grades.models import Promotion
from titles.grades.services import decisions
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.services import reports
from tournaments.events.models import Report
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import workflow

SQUADS = ("安小满\n纪云舒 女 2015-03-09 江苏", "白思远\n纪云朗 男 2015-04-09 江苏", "曹一鸣\n丁子墨", "鄂知行\n冯乐童")


class Killed(BaseException):
    pass


def run_jobs():
    for job in jobs.due():
        jobs.run(job)


def run_until_killed(monkeypatch, steps_done):
    done = []

    def give_way(_pacer):
        done.append(1)
        if len(done) == steps_done:
            raise Killed

    with monkeypatch.context() as patched, pytest.raises(Killed):
        patched.setattr(steps.Pacer, "give_way", give_way)
        run_jobs()
    jobs.take_over_running()


@pytest.fixture
def awaiting(club):
    sections = club.announce(*[(None, "grandmaster")] * 4, rounds=1)
    for section, squad in zip(sections, SQUADS, strict=True):
        enter_squad(club.organiser, section.competition, squad, section=section)
        Hall(club.organiser, section).draw().play_round()
        report = latest_report(section.event)
        workflow.sign(club.organiser, report, report.edits)
    return sections


def states():
    return "".join(state[0] for state in Report.objects.order_by("pk").values_list("state", flat=True))


@pytest.mark.slow
def test_many_sections_are_approved_by_a_job_that_resumes(club, awaiting, client_of, monkeypatch):
    officer, url = client_of(club.officer), f"{awaiting[0].competition.desk_url}reports/"
    form, again = form_on(officer, url), form_on(officer, url)
    progress = form.post(step="approve").url
    assert states() == "ssss" and "<progress" in officer.get(progress).text
    assert "already being worked on" in text_of(officer.get(again.post(step="approve").url))
    run_until_killed(monkeypatch, 1)
    assert states() == "asss" and 'value="25"' in officer.get(progress).text
    run_jobs()
    assert states() == "aaaa" and Player.objects.filter(name__startswith="纪云").count() == 2
    assert officer.get(progress, headers={"HX-Request": "true"})["HX-Redirect"] == url
    assert "Saved." in text_of(officer.get(url))


@pytest.mark.slow
@pytest.mark.parametrize("change", ["warning", "version", "role"])
def test_the_job_stops_at_a_section_that_is_not_as_it_was_seen(club, awaiting, client_of, monkeypatch, change):
    officer = client_of(club.officer)
    progress = form_on(officer, f"{awaiting[0].competition.desk_url}reports/").post(step="approve").url
    run_until_killed(monkeypatch, 2)
    if change == "warning":
        Player.objects.filter(pk=pupil("C").pk).update(status=Player.Status.RETIRED)
    elif change == "version":
        report = workflow.start_correction(club.organiser, awaiting[2].event, "录入有误")
        workflow.sign(club.organiser, report, report.edits)
    else:
        club.officer.roles.all().delete()
    run_jobs()
    assert Report.objects.filter(state="approved").count() == 2
    assert Job.objects.get(kind=reports.JOB_KIND).error.startswith("第3组: Something has changed")
    if change != "role":
        assert "What was done before that is saved" in text_of(officer.get(progress, follow=True))


def test_awards_resume_and_pass_over_what_was_decided_meanwhile(club, world, client_of, monkeypatch):
    monkeypatch.setattr(decisions, "PROMOTIONS_AT_ONCE", 3)
    form_on(client_of(world.title_officer), reverse("promotions", args=[hold(club).pk])).post(award="")
    run_until_killed(monkeypatch, 2)
    decisions.refuse(world.title_officer, Promotion.objects.filter(state="proposed").first(), "使用软件")
    run_jobs()
    assert sorted(Promotion.objects.values_list("state", flat=True)) == ["awarded"] * 3 + ["refused"]
    assert Award.objects.filter(basis=Award.Basis.PROMOTION).count() == 3


def test_a_stretch_of_steps_lets_other_writers_in(monkeypatch):
    now, pauses = [0.0], []
    monkeypatch.setattr(steps.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(steps.time, "sleep", pauses.append)
    for seconds in steps.in_steps([0.08, 0.08, 0.01, 0.5, 0.5]):
        now[0] += seconds
    assert pauses == [steps.PAUSE_SECONDS] * 2 * (connection.vendor == "sqlite")


@pytest.mark.slow
def test_the_checks_of_a_report_make_no_more_queries_for_more_newcomers(club):
    counts = []
    for size in (2, 20):
        (section,) = club.announce(rounds=1)
        names = [f"安小{chr(0x4E30 + size + number)}" for number in range(size)]
        enter_squad(club.organiser, section.competition, "\n".join(f"{name} 女 江苏 新" for name in names))
        Hall(club.organiser, section).draw().play_round()
        report = latest_report(section.event)
        with CaptureQueriesContext(connection) as queries:
            assert [each.key for each in assess(report).warnings].count("newcomer.lookalikes") == size
        counts.append(len(queries))
    assert counts[0] == counts[1]
