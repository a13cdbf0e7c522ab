from datetime import date

import pytest

from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.discipline import services
from federation.discipline.models import Penalty
from federation.register.models import Arbiter, Award, Player, Title
from federation.register.queries.titles import best_titles
from federation.register.services import titles
from ratings.national.closing.inputs import awaiting_revision, is_stale
from ratings.national.closing.services import closing, publishing
from ratings.national.queries import published
from tests.titles.events import correct
from tests.world import load, player, round_robin, run, table, text_of
from tournaments.corrections.services import merging
from tournaments.reports.assessment.checks import assess


def ban(world, who, first, last=None):
    person = {"arbiter" if isinstance(who, Arbiter) else "player": who}
    return services.save_penalty(world.admin, Penalty(first_day=first, last_day=last, grounds="买卖棋局", **person))


def men(name, *options):
    return {row["id"]: int(row["rank"]) for row in table("export_list", name, *options) if row["sex"] == "M"}


def codes(findings):
    return {finding.code for finding in findings}


@pytest.mark.parametrize(
    ("first", "last", "is_barred"),
    [
        (date(2024, 1, 1), date(2024, 3, 4), False),
        (date(2024, 1, 1), date(2024, 3, 5), True),
        (date(2024, 3, 10), None, True),
        (date(2024, 3, 11), None, False),
    ],
)
def test_a_ban_on_any_day_of_an_event_is_an_error(world, first, last, is_barred):
    ban(world, player(1), first, last)
    assert ("banned_player" in codes(assess(world.fill(world.event())).errors)) is is_barred


def test_a_reprimand_and_a_cancelled_ban_bar_nothing(world):
    services.save_penalty(world.admin, Penalty(player=player(2), kind="reprimand", first_day=date.min, grounds="迟到"))
    services.cancel_penalty(world.admin, ban(world, player(1), date(2024, 1, 1)), "申诉成立")
    world.approve(world.event())
    world.publish("2024-07")
    assert list(men("2024-07"))[:2] == ["00001", "00002"]


def test_a_suspended_arbiter_does_not_count(world):
    report = world.fill(world.event())
    ban(world, Arbiter.objects.get(public_id="A2"), date(2024, 1, 1))
    assert {"too_few_arbiters", "suspended_arbiter"} <= codes(assess(report).findings)


@pytest.mark.parametrize("by_patches", [False, True])
def test_a_published_list_keeps_whom_it_left_off(world, by_patches):
    event = world.event()
    world.approve(event)
    first = ban(world, player(1), date(2024, 2, 1))
    world.publish("2024-07")
    assert [each.name for each in services.events_reached(first)] == [event.name]
    assert world.rating_officer.notices.filter(link=first.desk_url).count() == 1
    assert "00001" not in men("2024-07", "--all")
    assert men("2024-07")["00002"] == 1

    ban(world, player(2), date(2024, 2, 1))
    ban(world, Arbiter.objects.get(public_id="A2"), date(2024, 2, 1))
    services.cancel_penalty(world.admin, first, "申诉成立")
    assert awaiting_revision() == []
    correct(world, event, round_robin([2, 1, 3, 4]))
    period = Period.named("2024-07")
    revisions = closing.close_period(world.admin, period, by_patches=by_patches)
    publishing.sign_off(world.admin, period, publishing.checksum(revisions))
    assert published(period).number == 2
    assert (men("2024-07")["00002"], men("2024-07").get("00001")) == (1, None)
    world.publish("2025-01")
    assert (men("2025-01")["00001"], men("2025-01").get("00002")) == (1, None)
    assert run("verify")[1]


def test_a_ban_outdates_a_draft(world):
    (draft,) = closing.close_period(world.admin, Period.named("2024-07"))
    ban(world, player(1), date(2024, 7, 2))
    assert not is_stale(draft)
    ban(world, player(2), date(2024, 7, 1))
    assert is_stale(draft)


def test_a_merge_escapes_neither_a_ban_nor_a_withdrawal(world):
    load("players", "id,name,sex,unit,title\nN1,温百川,M,北京,grade-1")
    duplicate = Player.objects.get(public_id="N1")
    ban(world, duplicate, date(2024, 1, 1))
    services.withdraw_title(world.admin, duplicate.awards.get(), date(2024, 1, 1), "买卖棋局")
    record = merging.merge(world.admin, duplicate, player(1), "同一人")
    assert "banned_player" in codes(assess(world.fill(world.event())).errors)
    assert best_titles(date(2024, 2, 1), [player(1).pk]) == {}
    merging.undo(world.admin, record, "不是同一人")
    assert best_titles(date(2024, 2, 1), [player(1).pk])[player(1).pk].code == "grade-1"


def test_a_withdrawal_ends_a_title_on_its_day_and_leaves_the_lift(world):
    master, holder = Title.objects.get(code="master"), player(12)
    titles.award_title(world.admin, holder, master, date(2024, 2, 1), Award.Basis.PLACING)
    world.publish("2024-07")
    before = table("export_list", "2024-07")
    command = ("withdraw_title", "00012", "master", "--on", "2024-06-01", "--reason", "买卖棋局")
    assert [run(*command)[1], run(*command)[1]] == [True, False]
    held = [best_titles(day, [holder.pk])[holder.pk].code for day in (date(2024, 5, 31), date(2024, 6, 1))]
    assert held == ["master", "grade-1"]
    assert closing.close_period(world.admin, Period.named("2024-07")) == []
    assert table("export_list", "2024-07") == before
    with pytest.raises(RefusalError, match="2024-06-01"):
        titles.award_title(world.admin, holder, master, None, Award.Basis.REGISTER)
    services.restore_title(world.admin, holder.awards.get(title=master), "申诉成立")
    assert best_titles(date(2024, 6, 1), [holder.pk])[holder.pk] == master


@pytest.mark.parametrize("status", ["retired", "deceased", "guest"])
def test_a_status_leaves_the_list_without_a_warning(world, client, time_machine, status):
    time_machine.move_to("2026-03-01")
    services.set_status(world.admin, player(5), status, None, "来函")
    world.approve(world.event(), round_robin([2, 3, 4, 5]))
    assert ["next-step" in client.get(f"/players/0000{n}/").text.partition("halves")[0] for n in (4, 5)] == [
        True,
        False,
    ]
    world.publish("2024-07")
    assert "00005" not in men("2024-07", "--all")
    assert {row["games"] for row in table("export_changes", "2024-07") if row["kind"] == "event"} == {"3"}
    client.cookies["django_language"] = "en"
    warning = 'class="flash warning"'
    assert warning in client.get("/players/00004/").text
    assert warning not in client.get("/players/00005/").text
    assert "Not on this list" in text_of(client.get("/players/00005/"))
    assert player(5).name not in client.get("/units/北京/").text.partition("</table>")[0]


@pytest.mark.parametrize("options", [("--until", "2023-12-31", "--reason", "x"), ("--reason", " ")])
def test_a_senseless_ban_is_refused(world, options):
    assert not run("ban", "00001", "--from", "2024-01-01", *options)[1]
    assert not Penalty.objects.exists()


def test_a_forgotten_last_day_is_not_a_ban_for_life(world, client_of):
    page = f"/desk/register/players/{player(1).pk}/penalty/"
    answer = client_of(world.admin).post(page, {"kind": "ban", "first_day": "2024-01-01", "grounds": "x"})
    assert list(answer.context["form"].errors) == ["last_day"]
