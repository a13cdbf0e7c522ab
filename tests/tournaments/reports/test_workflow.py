from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from federation.accounts.services import accounts
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.tasks import tick
from federation.site.permissions import RoleKind
from ratings.national.models import Result
from tests.world import round_robin, text_of, with_row
from tournaments.crosstable.cells import Result as Score
from tournaments.crosstable.changes import Edit, SetField
from tournaments.crosstable.draft import Scoring
from tournaments.events.models import Event, Report
from tournaments.events.queries import approved_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow

pytestmark = pytest.mark.database

REMARK = Edit(scoring=Scoring.TWO, changes=[SetField(field="remarks", value="备注")])


def approve(actor, report):
    approval.approve(actor, report, assess(report).checksum)


def codes(report):
    return {finding.code for finding in assess(report).findings}


def test_each_step_is_on_the_desk_of_whoever_acts_next_and_is_mailed(world, client_of, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True

    def waits_for(user, heading):
        tick()
        assert f"{heading} 春季赛" in text_of(client_of(user).get("/desk/"))
        mailed = [mail.subject for mail in mailoutbox if mail.to == [user.email] and "春季赛" in mail.subject]
        mailoutbox.clear()
        return mailed[0]

    event = world.event(sanctioned=False)
    assert "awaits its approval to hold" in waits_for(world.rating_officer, "Decide the approval to hold")
    events.decide_sanction(world.rating_officer, event, grant=True, reason="")
    assert "is approved to be held" in waits_for(world.chief, "Fill in and sign the report")
    report = world.fill(event)
    workflow.sign(world.chief, report, report.edits)
    assert "Confirm it and send it" in waits_for(world.host_officer, "Confirm and send the report")
    workflow.send(world.host_officer, report, report.edits)
    assert "awaits review" in waits_for(world.rating_officer, "Review the report")
    workflow.return_report(world.rating_officer, report, "第2轮有误")
    assert "第2轮有误" in waits_for(world.deputy, "Fill in and sign the report")


def test_the_chief_signs_and_the_host_sends_unless_staff_give_a_reason(world):
    report = world.fill(world.event())
    for step, outsiders in ((workflow.sign, [world.deputy, world.host_officer]), (workflow.send, [world.chief])):
        for user in (*outsiders, world.title_officer):
            with pytest.raises(PermissionDenied):
                step(user, report, report.edits, "please")
        with pytest.raises(RefusalError, match="Give a reason"):
            step(world.rating_officer, report, report.edits)
        step(world.rating_officer, report, report.edits, "纸质签字已收到")
        assert AuditEntry.objects.first().reason == "纸质签字已收到"
    approve(world.rating_officer, report)
    assert Result.objects.get().code == report.event.code


def test_with_no_host_the_signature_sends(world):
    report = world.fill(world.event(host=None))
    workflow.sign(world.chief, report, report.edits)
    assert Report.objects.get().state == "submitted"


def test_a_signature_is_for_what_was_seen_and_freezes_it(world):
    event = world.event()
    report = world.fill(event)
    seen = report.edits
    drafts.edit_draft(world.deputy, event, REMARK)
    with pytest.raises(RefusalError, match="changed the draft"):
        workflow.sign(world.chief, report, seen)
    workflow.sign(world.chief, report, seen + 1)
    with pytest.raises(RefusalError, match="no longer a draft"):
        drafts.edit_draft(world.deputy, event, REMARK)
    workflow.reopen(world.host_officer, report, "名次有误")
    assert (report.state, report.signed_by) == ("draft", None)


def test_wrong_results_stop_the_signature(world):
    report = world.fill(world.event(), with_row(round_robin(range(1, 5)), 1, cells=("4r0", "2r1", "3b1")))
    with pytest.raises(RefusalError) as refusal:
        workflow.sign(world.chief, report, report.edits)
    assert [finding.code for finding in refusal.value.findings] == ["results_disagree"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"sanctioned": False}, "not_sanctioned"),
        ({"rapid": True}, "rapid_not_rated"),
        ({"rules": "asian"}, "rules_not_approved"),
        ({"title_level": "master", "announced_on": date(2024, 1, 1)}, "too_few_players"),
    ],
)
def test_an_unmet_condition_blocks_approval(world, fields, code):
    with pytest.raises(RefusalError) as refusal:
        world.approve(world.event(**fields))
    assert [finding.code for finding in refusal.value.findings] == [code]
    assert not Result.objects.exists()


def test_warnings_are_acknowledged_as_they_stand_and_a_report_is_approved_once(world):
    report = world.submit(world.event())
    seen = assess(report).checksum
    world.approve(world.event(name="同期赛"), round_robin(range(3, 7)))
    for checksum in ("", seen):
        with pytest.raises(RefusalError, match="acknowledge"):
            approval.approve(world.rating_officer, report, checksum)
    assert "overlapping_events" in codes(report)
    approve(world.rating_officer, report)
    with pytest.raises(RefusalError, match="Approved"):
        approve(world.admin, report)


def test_nobody_approves_their_own_report(world):
    event = world.event()
    drafts.edit_draft(world.admin, event, REMARK)
    workflow.return_report(world.rating_officer, world.submit(event), "again")
    report = world.submit(event)
    for user in (world.deputy, world.host_officer):
        accounts.grant_role(world.admin, user, RoleKind.RATING_OFFICER)
    for user in (world.admin, world.deputy, world.host_officer):
        with pytest.raises(RefusalError, match="own report"):
            approve(User.objects.get(pk=user.pk), report)


def test_the_same_games_under_another_code_are_an_error(world):
    world.approve(world.event())
    renumbered = round_robin([4, 3, 2, 1], lambda red, black: Score.LOSS if red < black else Score.WIN)
    assert "duplicate_report" in codes(world.fill(world.event(date(2024, 4, 1)), renumbered))


@pytest.mark.parametrize(("day", "late"), [("2024-03-24 15:00Z", False), ("2024-03-24 16:00Z", True)])
def test_a_report_is_late_after_the_fourteenth_day_by_when_it_was_first_sent(world, time_machine, day, late):
    time_machine.move_to(day)
    event = world.event()
    report = world.submit(event)
    time_machine.move_to("2024-05-01")
    workflow.return_report(world.rating_officer, report, "again")
    assert ("late_report" in codes(world.submit(event))) is late


def test_reminders_go_out_once_before_and_once_after_the_deadline(world, time_machine):
    world.event()
    counts = []
    for day in (20, 21, 24, 25, 26):
        time_machine.move_to(f"2024-03-{day} 04:00Z")
        tick()
        counts.append(sum("due by 2024-03-24" in str(notice) for notice in world.host_officer.notices.all()))
    assert counts == [0, 1, 1, 2, 2]


def test_a_changed_event_needs_its_sanction_again_and_only_sanctioned_ones_are_public(world, client):
    event = world.event()
    assert "春季赛" in text_of(client.get("/events/"))
    event.place = "苏州"
    events.change_event(world.chief, event, event.arbiters, "venue")
    assert Event.objects.get().sanction == "granted"
    event.title_level = "master"
    events.change_event(world.chief, event, event.arbiters, "upgrade")
    assert "春季赛" not in text_of(client.get("/events/"))
    assert "awaits a new approval to hold" in text_of(client.get(event.get_absolute_url()))
    assert client.get(world.event(sanctioned=False).get_absolute_url()).status_code == 404
    with pytest.raises(RefusalError, match="reason"):
        events.decide_sanction(world.rating_officer, event, grant=False, reason="")


def test_results_are_public_from_approval_and_remarks_never(world, client):
    event = world.event()
    drafts.edit_draft(world.chief, event, REMARK)
    report = world.submit(event)
    assert "温柏川" not in text_of(client.get(event.get_absolute_url()))
    approve(world.rating_officer, report)
    page = text_of(client.get(event.get_absolute_url(), {"show": "crosstable"}))
    assert "1 温柏川 Wen Baichuan 北京 1 6 4r 2 2r 2 3b 2" in page and "备注" not in page
    assert approved_report(event).draft.remarks == "备注"
