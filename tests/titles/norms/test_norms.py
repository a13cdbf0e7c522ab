from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.core.errors import RefusalError
from federation.register.models import Award
from federation.site.permissions import RoleKind
from tests.titles.events import (
    MEN,
    correct,
    messages_of,
    norm_holders,
    sent_application,
    title_event,
    two_events,
    with_draws,
)
from tests.world import player, round_robin, run, table
from titles.applications.models import TitleReview
from titles.applications.queries import checklist
from titles.applications.services import decisions, reminders, reviews
from titles.certificates import services as certificates
from titles.norms.entry_list import read_entries
from titles.norms.models import Attempt, Norm
from titles.norms.prospects import prospects
from titles.norms.queries import calculation_of, disputed_calculations, holds
from titles.norms.services import announcements, norms, rates
from titles.rules.standards import Rates
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import workflow

SWAPPED = [1, 2, 3, 4, 5, 7, 6, 8, 9, 10, 11, 12]  # 6 scores 5 and 7 scores 6


def announced_event(world, numbers):
    event = title_event(world, date(2024, 5, 20), announced_on=None)
    entries = read_entries("\n".join(f"{number:05}" for number in numbers), event.first_day)
    return event, announcements.announce(world.chief, event, entries)


def test_approval_finds_norms_and_explains_a_near_miss(world, client):
    run("award_title", "00002", "master", "--on", "2024-03-05", "--by", "norms")  # the first day
    run("award_title", "00003", "master", "--on", "2024-03-06", "--by", "norms")
    event = title_event(world, code="E1")
    world.approve(event, round_robin(MEN))
    assert norm_holders(event) == [1, 3, 4, 5, 6]
    assert list(table("export_norms")[-1].values()) == ["00006", "master", "E1", "11", "6", "5.5", "9", "2455"]
    page = client.get(Attempt.objects.get(player=player(7)).get_absolute_url()).text
    assert "5 points; the standard was 5½, from 50% × 11 = 5.5" in page and "Near miss" in page
    assert "5 points in 11 games; the standard was 5½" in client.get(event.get_absolute_url()).text
    page = client.get(player(1).get_absolute_url()).text
    assert "Games: 11 of 18" in page and "2028-03-10" in page


def test_a_woman_in_a_mixed_field_is_measured_for_both_titles(world):
    world.approve(title_event(world), round_robin([13, *range(2, 12), 16]))
    found = {norm.title.code: norm.measure for norm in Norm.objects.filter(player=player(13))}
    assert {title: (m.standard.average, m.showing.games) for title, m in found.items()} == {
        "master": (2433, 10),
        "woman-master": (2417, 10),
    }


def test_announcing_is_dated_today_and_ends_when_the_event_begins(world, on):
    event, first = announced_event(world, MEN)
    assert event.announced_on == first.announced_on == date(2024, 5, 1)
    assert announcements.announce(world.chief, event, first.entries) == first
    with pytest.raises(PermissionDenied):
        announcements.announce(world.other_arbiter, event, first.entries)
    on("2024-05-14")
    assert announcements.announce(world.chief, event, first.entries[1:]).number == 2
    on("2024-05-15")
    with pytest.raises(RefusalError, match="has begun"):
        announcements.announce(world.chief, event, first.entries)


@pytest.mark.parametrize("line", ["00001", "99999", "无名氏 北京"])
def test_an_entry_list_with_a_repeated_or_unknown_player_is_refused(world, line):
    with pytest.raises(RefusalError) as refusal:
        read_entries(f"00001\n00002\n{line}", date(2024, 5, 1))
    assert [finding.place.row for finding in refusal.value.findings] == [3]


@pytest.mark.slow
@pytest.mark.parametrize(("applied", "holders"), [(False, [1, 2, 3, 4, 5]), (True, [1, 2, 3, 4, 5, 6])])
def test_the_announced_category_stands_until_the_officer_decides(world, on, client_of, applied, holders):
    event, announcement = announced_event(world, range(5, 17))
    assert (announcement.standards["master"].average, announcement.standards["master"].category) == (2394, 6)
    on("2024-05-21")
    world.approve(event, round_robin(MEN))
    assert norm_holders(event) == [1, 2, 3, 4, 5]
    assert len(messages_of(world.title_officer, "another category")) == 1
    calculation = calculation_of(event)
    with pytest.raises(RefusalError, match="Give a reason"):
        norms.decide_category(world.title_officer, calculation, applied, " ")
    officer, url = client_of(world.title_officer), reverse("decide_category", args=[calculation.pk])
    assert player(6).name in officer.get(url).text
    officer.post(url, {"apply" if applied else "keep": "", "reason": "Four withdrew"})
    assert norm_holders(event) == holders
    with pytest.raises(RefusalError, match="already been decided"):
        norms.decide_category(world.admin, calculation, True, "Again")
    correct(world, event, round_robin(MEN, with_draws((11, 12))))
    assert norm_holders(event) == holders and not disputed_calculations()


@pytest.mark.slow
def test_new_rates_reach_neither_a_norm_nor_its_correction(world):
    first = title_event(world)
    world.approve(first, round_robin(MEN))
    rates.replace_rates(world.title_officer, Rates(flat=Fraction(76, 100)), "The association's figure")
    correct(world, first, round_robin(MEN, with_draws((11, 12))))
    second = title_event(world, date(2024, 4, 10))
    world.approve(second, round_robin(MEN))
    assert (norm_holders(first), norm_holders(second)) == ([1, 2, 3, 4, 5, 6], [1, 2, 3])


@pytest.mark.slow
@pytest.mark.parametrize("revoke", [False, True])
def test_a_title_that_rested_on_a_lost_norm_goes_to_the_officer(world, client, client_of, revoke):
    first, _second = two_events(world)
    decisions.decide(world.title_officer, sent_application(world.operator, 6), "approved")
    waiting = sent_application(world.operator, 1)
    lost, kept, changed = (
        certificates.issue(world.admin, Norm.objects.get(event=first, player=player(number))) for number in (6, 1, 2)
    )
    correct(world, first, round_robin(SWAPPED, with_draws((2, 3))))

    assert norm_holders(first) == [1, 2, 3, 4, 5, 7]
    assert Norm.objects.filter(event=first).count() == 7 and Attempt.objects.count() == 36
    assert all(condition.met for condition in checklist(waiting))
    for certificate, says in ((lost, "revoked on 2024-05-01"), (kept, "genuine"), (changed, "have been corrected")):
        assert says in client.get(certificate.get_absolute_url()).text
    review = TitleReview.objects.get()
    assert review.award.revoked_on is None and messages_of(world.title_officer, "has changed")
    assert "Taken back" in client_of(world.title_officer).get(reverse("settle_review", args=[review.pk])).text
    reviews.settle(world.title_officer, review, revoke, "Looked into")
    assert holds(player(6), review.award.title) is not revoke
    assert Award.objects.filter(player=player(6), title__code="master").count() == 1


@pytest.mark.slow
def test_a_correction_to_a_plain_event_takes_its_norms_back(world):
    event = title_event(world)
    world.approve(event, round_robin(MEN))
    workflow.start_correction(world.chief, event, "It was no title event")
    event.title_level = ""
    events.change_event(world.rating_officer, event, event.arbiters, "It was no title event")
    world.approve(event, round_robin(MEN))
    assert table("export_norms") == [] and Norm.objects.count() == 6


@pytest.mark.slow
def test_the_unit_is_told_once_that_it_can_apply_and_six_months_before_a_norm_expires(world, on):
    stranger = world.user("stranger", RoleKind.UNIT_OFFICER, player(1).unit)
    two_events(world)
    reminders.send_reminders()
    assert messages_of(world.host_officer, "apply") == ["秦朗谦 can now apply for the title Master."]
    assert not messages_of(stranger, "秦朗谦")
    for day, count in (("2027-09-09", 0), ("2027-09-10", 1), ("2027-09-11", 1), ("2027-10-10", 2)):
        on(day)
        reminders.send_reminders()
        assert len(messages_of(world.host_officer, "valid only until")) == count


@pytest.mark.slow
@pytest.mark.parametrize("system", ["round-robin", "swiss"])
def test_the_arbiter_sees_what_each_candidate_needs(world, client_of, system):
    event, whole = title_event(world, system=system, rounds=11), round_robin(MEN)
    rows = tuple(replace(row, cells=row.cells[:9], rank=None) for row in whole.rows)
    _standards, found = prospects(assess(world.fill(event, replace(whole, rows=rows))))
    by_row = {prospect.row.no: prospect for prospect in found}
    assert {(p.played, p.remaining, p.at_the_end.needed) for p in found} == {(9, 2, 11)}
    assert by_row[1].at_the_end.short_by == 0 and not by_row[12].is_within_reach
    wins = sum(cell.endswith("1") for cell in rows[6].cells)
    assert by_row[7].at_the_end.short_by == 11 - 2 * wins
    assert "from the remaining 2" in client_of(world.chief).get(event.desk_url).text
