import io

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from federation.register.models import Club
from ratings.pools.services.profiles import set_hidden
from tests.hall import Hall, hall_of
from tests.tournaments.competitions.helpers import approve
from tests.world import player, text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.services import entries


def public_text(client, hall):
    section, competition = hall.section.pk, hall.section.competition_id
    paths = [f"/live/{competition}/{each}" for each in ("now/?q=1", "now/?q=wen", "wall/")]
    paths += [f"/competitions/{competition}/{each}" for each in ("?q=1", "?q=wen")]
    paths += [f"/live/sections/{section}/{each}" for each in ("", "?standings", "players/1/", "players/2/")]
    paths += [f"/api/v1/events/{hall.section.event.code}/{each}" for each in ("rounds", "standings")]
    answers = [client.get(path, follow=True) for path in paths]
    return " ".join(str(each.json()) if "json" in each["Content-Type"] else each.text for each in answers)


def test_a_parent_finds_the_board_without_an_account(club, client):
    hall = hall_of(club).draw()
    hall.publish()
    for query in ("温柏", "wenbai", "wbc", "00001"):
        found = text_of(client.get(f"/competitions/{hall.section.competition_id}/?q={query}"))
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


@pytest.mark.parametrize("system", ["swiss", "team"])
def test_a_club_is_public_and_a_school_never_is(club, world, client, client_of, system):
    (section,) = club.announce(rounds=1, system=system)
    kinds = {"育才": "school", "长江路小学": "club", "金陵棋社": "club", "玄武棋院": "club"}
    for first, (name, kind) in zip((1, 3, 5, 7), kinds.items(), strict=True):
        squad = Club.objects.create(name=name, key=name, kind=kind, unit=world.host)
        enter_squad(club.organiser, section.competition, f"{first:05}\n{first + 1:05}", club=squad)
    hall = Hall(club.organiser, section).draw()
    hall.play_round()
    live = public_text(client, hall)
    assert "温柏川" not in client.get(f"/competitions/{section.competition_id}/?q=育才").text
    approve(club, section)
    pages = [section.event.get_absolute_url() + each for each in ("", "?show=crosstable", "?show=standings")]
    official = public_text(client, hall) + "".join(client.get(each).text for each in pages)
    for text in (live, official + str(client.get(f"/api/v1/events/{section.event.code}").json())):
        assert "温柏川" in text and "金陵棋社" in text and "育才" not in text and "长江路" not in text
    printed = client_of(club.organiser).get(f"/desk/open/{section.competition_id}/print/standings.xlsx").getvalue()
    assert "育才" in str([list(sheet.values) for sheet in load_workbook(io.BytesIO(printed))])
    assert "So are the club that the player plays for" in text_of(client.get("/open/join/"))


@pytest.mark.slow
def test_every_printout_in_chinese(club, client_of):
    hall = hall_of(club, 5).draw()
    hall.play_round()
    hall.play_round()
    desk, address = client_of(club.organiser), f"/desk/open/{hall.section.competition_id}/print/"
    says = {
        "entries": "报名名单", "pairings": "第2轮对阵表", "names": "对阵表（按姓名）", "slips": "记分单",
        "standings": "对手分", "totals": "团体总分", "prizes": "获奖名单", "awards": "第一名",
        "book": "成绩册", "programme": "秩序册", "passes": "参赛证", "table-cards": "少儿赛", "poster": "扫码",
    }  # fmt: skip
    for kind, words in says.items():
        pdf = desk.get(f"{address}{kind}.pdf", headers={"accept-language": "zh-CN"}).getvalue()
        assert words in "".join("".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages), kind
    standings = load_workbook(io.BytesIO(desk.get(f"{address}standings.xlsx").getvalue())).active
    assert [cell.value for cell in standings[2]][:5] == [1, 1, "温柏川", "北京", 4]
    assert "nothing to print" in text_of(desk.get(f"{address}pairings.pdf?round=9", follow=True))
