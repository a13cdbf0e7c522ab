"""What an organiser and the arbiters put right on the day."""

from datetime import date

import pytest
from django.urls import reverse
from django.utils import translation

from federation.core.errors import RefusalError
from tests.forms import form_on
from tests.hall import Hall
from tests.world import player, text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.services import entries
from tournaments.events.queries import latest_report
from tournaments.printouts import documents
from tournaments.printouts import tables as printed_tables
from tournaments.prizes.queries import Results
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow
from tournaments.rounds.queries import worked_out
from tournaments.rounds.services import sections as service_sections
from tournaments.rounds.services import starters

TWO_SECTIONS = [(None, "grandmaster")] * 2


def test_a_newcomers_mistyped_name_is_fixed_everywhere(club, client_of):
    (section,), desk = club.announce(rounds=1), client_of(club.organiser)
    enter_squad(club.organiser, section.competition, "纪云书 女 2015-03-09 江苏")
    Hall(club.organiser, section).enter([1]).draw().play_round()
    assert "name" not in desk.get(reverse("starter", args=[section.pk, 2])).context["form"].fields
    form_on(desk, reverse("starter", args=[section.pk, 1])).post(name="纪云舒")
    report = latest_report(section.event)
    workflow.sign(club.organiser, report, report.edits)
    approval.approve(club.officer, report, assess(report).checksum)
    child = section.entries.first().player
    assert (child.name, child.birth_date) == ("纪云舒", date(2015, 3, 9))


def test_a_child_drawn_in_the_wrong_section_moves_and_wins_no_prize_there(club):
    wrong, right = club.announce(*TWO_SECTIONS, rounds=1)
    hall, other = Hall(club.organiser, wrong).enter([1, 2, 3]).draw(), Hall(club.organiser, right).enter([4, 5]).draw()
    with pytest.raises(RefusalError, match="first withdraw them"):
        entries.withdraw(club.organiser, wrong.entries.last())
    hall.change(3, is_withdrawn=True)
    entries.withdraw(club.organiser, wrong.entries.last())
    starters.add_late(club.organiser, entries.enter(club.organiser, right, player(3)))
    hall.play_round()
    won = Results(wrong.competition).prizes(wrong)
    assert [prize.winner.name for prize in won] == [player(1).name, player(2).name]
    assert other.sheet.starters[3].player == player(3)


def test_settings_are_shared_with_the_sections_that_have_not_begun(club, client_of):
    sections = club.announce(*TWO_SECTIONS, TWO_SECTIONS[0], rounds=1)
    Hall(club.organiser, sections[2]).enter([1, 2]).draw().pair()
    form = form_on(client_of(club.organiser), reverse("play_settings", args=[sections[0].pk]))
    form.post(rounds_apart=1, tie_break_0="median", for_all="on")
    plays = [service_sections.play_of(section) for section in sections]
    assert [(play.rounds_apart, play.tie_breaks[:1]) for play in plays] == [(True, ["median"])] * 2 + [(False, [])]


@pytest.mark.parametrize("pseudonymous", [False, True])
def test_short_teams_are_warned_of_and_level_teams_show_their_tie_breaks(club, client, client_of, pseudonymous):
    (section,) = club.announce(rounds=1, system="team", pseudonymous=pseudonymous)
    for team, numbers in {"甲队": (1, 2), "乙队": (3, 4)}.items():
        ids = "\n".join(player(number).public_id for number in numbers)
        enter_squad(club.organiser, section.competition, ids, team=team)
    hall, desk = Hall(club.organiser, section).draw(), client_of(club.organiser)
    hall.pair()
    assert "forfeit their empty boards: 甲队 乙队" in text_of(desk.get(hall.sheet.play.desk_url))
    hall.set(boards=2).pair()
    assert "empty boards" not in text_of(desk.get(hall.sheet.play.desk_url))
    hall.play_round(lambda _board: "1-0")
    page = text_of(client.get(f"{hall.sheet.play.get_absolute_url()}?standings"))
    assert "Teams level on points" in page and ("甲队" in page) is not pseudonymous
    head, first, _second = next(printed_tables.standings(section, worked_out(hall.sheet.play))).rows
    assert dict(zip(head, first, strict=True))["Opponents’ points"] == 1


def test_a_result_slip_is_all_in_chinese(club):
    (section,) = club.announce(rounds=1)
    hall = Hall(club.organiser, section).enter([1, 2]).draw()
    hall.publish()
    with translation.override("zh-hans"):
        slips = documents.slips_document(section.competition, [(section, worked_out(hall.sheet.play), 1)])
    assert slips.parts[0]["items"][0]["where"].endswith("第1轮 · 第1台")
