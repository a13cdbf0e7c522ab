import json
from dataclasses import replace
from datetime import date

import pytest

from federation.core.errors import RefusalError
from federation.register.models import Arbiter
from ratings.national.models import Result
from tests.forms import form_on
from tests.tournaments.events.helpers import change, codes
from tests.world import player, round_robin, run, table, text_of, with_row
from tournaments.corrections.services.voiding import void_event
from tournaments.crosstable.draft import Scoring
from tournaments.events.models import Event, Track
from tournaments.events.queries import approval_revises
from tournaments.events.services import events
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import workflow
from tournaments.reports.signals import report_approved
from tournaments.reports.tracks.handlers import handler_for


def test_an_unrated_event_is_reviewed_and_published_and_moves_nothing(world, client, client_of):
    event = world.event(code="P", name="省锦标赛")
    change(world.chief, event, ["A1"])
    draft = with_row(round_robin([1, 5, 9, 16]), 1, unit="南京")
    world.fill(event, draft)
    assert {"too_few_arbiters", "too_few_units"} <= codes(event)

    change(world.chief, event, is_unrated=True)
    assert event.sanction == "applied"
    events.decide_sanction(world.rating_officer, event, grant=True, reason="")
    world.approve(event, draft)
    assert not Result.of_every_pool.exists() and player(1).unit.name == "北京"
    assert "南京 6 6 3-0-0" in text_of(client.get("/events/P/"))
    assert "省锦标赛 Unrated" in text_of(client.get("/events/"))
    assert "省锦标赛 2024-03-10 Unrated events Rank 1" in text_of(client.get("/players/00001/"))
    assert "nothing is rated" in text_of(client_of(world.chief).get(event.desk_url))
    shown = client.get("/api/v1/events/P").json()
    assert (shown["event"]["track"], shown["event"]["list"], len(shown["games"])) == ("unrated", None, 6)
    assert [len(client.get(f"/api/v1/events{query}").json()["items"]) for query in ("", "?unrated=true")] == [0, 1]
    world.publish("2024-07")
    assert table("export_changes", "2024-07") == []


def test_an_unrated_report_is_corrected_and_voided_without_touching_a_list(world, client):
    world.publish("2024-07")
    event = world.event(is_unrated=True)
    world.approve(event)
    workflow.start_correction(world.chief, event, "有误")
    assert not approval_revises(event)
    with pytest.raises(RefusalError, match="void it first"):
        change(world.rating_officer, event, is_unrated=False)
    world.approve(event, round_robin([1, 2, 3, 8]))
    assert player(8).name in text_of(client.get(event.get_absolute_url()))
    void_event(world.rating_officer, event, "假赛")
    assert player(8).name not in text_of(client.get(event.get_absolute_url()))


def test_the_command_files_an_unrated_event_but_no_unrated_title_event(world, tmp_path):
    file = tmp_path / "report.xlsx"
    file.write_bytes(write_workbook(round_robin([1, 5, 9])))
    command = ["import_report", file, "--name", "省赛", "--start", "2024-03-01", "--end", "2024-03-02", "--unrated"]
    command += ["--system", "round-robin", "--arbiter", "A3", "--approve", "--code", "P"]
    assert not run(*command, "--title", "master")[1]
    assert json.loads(run(*command)[0])["status"] == "approved"
    assert Event.objects.get().arbiters == [Arbiter.objects.get(public_id="A3")]


def test_listeners_hear_of_approvals_on_every_track(world, club):
    heard = []

    def hear(report, **kwargs):
        heard.append(report.event.code)

    report_approved.connect(hear)  # weakly, so it ends with the test
    world.approve(world.event(code="N"))
    world.approve(world.event(date(2024, 4, 1), code="U", is_unrated=True), round_robin([5, 6, 7]))
    club.hold("O", "A>B")
    assert heard == ["N", "U", "O"]


def test_the_form_refuses_an_unrated_title_event(world, client_of):
    form = form_on(client_of(world.rating_officer), f"/desk/events/{world.event().pk}/change/")
    refused = form.post(is_unrated="on", title_level="master", reason="更正")
    assert "neither a title event" in refused.text
    assert Event.objects.get().track == Track.NATIONAL


def test_an_open_events_projection_is_in_its_own_points(club):
    event = club.event("P1")
    assessment = assess(club.send(event, "A>B A=C"))
    in_threes = replace(assessment, draft=replace(assessment.draft, scoring=Scoring.THREE))
    outcomes = handler_for(event).projection(in_threes).context["outcomes"]
    assert {row.name: points for row, points, _outcome in outcomes} == {"安小满": 4, "白思远": 0, "曹一鸣": 1}
