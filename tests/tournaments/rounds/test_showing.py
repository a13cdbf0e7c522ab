import io

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from ratings.pools.services.profiles import set_hidden
from tests.hall import Hall
from tests.tournaments.rounds.test_playing import hall_of
from tests.world import player, text_of
from tournaments.clubs.services import entries


def public_text(client, hall):
    section, meeting = hall.section.pk, hall.section.meeting_id
    paths = [f"/live/{meeting}/{each}" for each in ("?q=1", "?q=wen", "wall/")]
    paths += [f"/live/sections/{section}/{each}" for each in ("", "?standings", "players/1/", "players/2/")]
    paths += [f"/api/v1/events/{hall.section.event.code}/{each}" for each in ("rounds", "standings")]
    answers = [client.get(path) for path in paths]
    return " ".join(str(each.json()) if "json" in each["Content-Type"] else each.text for each in answers)


def test_a_parent_finds_the_board_without_an_account(club, client):
    hall = hall_of(club).draw()
    hall.publish()
    for query in ("温柏", "wenbai", "wbc", "00001"):
        found = text_of(client.get(f"/live/{hall.section.meeting_id}/?q={query}"))
        assert "温柏川" in found and "Round 1 · Table 1 · Red side against 邵岱帆" in found


def test_aliases_and_hidden_children_stay_private(club, client):
    hidden = hall_of(club).draw()
    hidden.play_round()
    set_hidden(club.officer, player(1), True, "家长要求")
    text = public_text(client, hidden)
    assert "温柏川" not in text and "00001" not in text and "邵岱帆" in text

    (section,) = club.announce(rounds=2, pseudonymous=True)
    entries.enter(club.organiser, section, player(2), "过河卒")
    aliased = Hall(club.organiser, section).enter([3, 4]).draw()
    aliased.play_round()
    text = public_text(client, aliased)
    assert "过河卒" in text and not any(each in text for each in ("邵岱帆", "岳峻楷", "00002", "上海"))


@pytest.mark.slow
def test_every_printout_in_chinese(club, client_of):
    hall = hall_of(club, 5).draw()
    hall.play_round()
    hall.play_round()
    desk, address = client_of(club.organiser), f"/desk/open/{hall.section.meeting_id}/print/"
    says = {
        "entries": "报名名单", "pairings": "第2轮对阵表", "names": "对阵表（按姓名）", "slips": "记分单",
        "standings": "对手分", "totals": "团体总分", "prizes": "获奖名单", "awards": "第一名",
        "book": "成绩册", "poster": "扫码",
    }  # fmt: skip
    for kind, words in says.items():
        pdf = desk.get(f"{address}{kind}.pdf", headers={"accept-language": "zh-CN"}).getvalue()
        assert words in "".join("".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages), kind
    standings = load_workbook(io.BytesIO(desk.get(f"{address}standings.xlsx").getvalue())).active
    assert [cell.value for cell in standings[2]][:5] == [1, 1, "温柏川", "北京", 4]
    assert "nothing to print" in text_of(desk.get(f"{address}pairings.pdf?round=9", follow=True))
