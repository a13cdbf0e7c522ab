from datetime import date

import pytest
from django.utils import timezone

from federation.core.tables.reader import read_sheets
from federation.register.models import Award, Player, Title
from federation.register.services import titles
from ratings.imported_lists.models import OldList
from ratings.pools.services.profiles import set_hidden
from tests.club import pupil
from tests.world import player, round_robin, text_of
from titles.statistics.queries import yearly
from tournaments.corrections.services import voiding

pytestmark = pytest.mark.slow


@pytest.fixture
def year(world, time_machine):
    """Two events of 2024 stand, and a third is voided."""
    time_machine.move_to("2024-08-01")
    for number, born in {
        1: date(1970, 6, 9),
        2: date(2006, 12, 31),
        3: date(2005, 12, 31),
        13: date(2012, 4, 4),
    }.items():
        Player.objects.filter(pk=player(number).pk).update(birth_date=born)
    world.approve(world.event(), round_robin([2, 1, 3, 4]))
    world.approve(world.event(date(2024, 4, 10), is_unrated=True), round_robin([1, 5, 6, 7, 8, 13]))
    world.approve(void := world.event(date(2024, 5, 10)), round_robin([9, 10, 11, 12]))
    voiding.void_event(world.admin, void, "Not played")
    titles.award_title(world.admin, player(2), Title.objects.get(code="master"), date(2024, 5, 1), Award.Basis.NORMS)
    world.publish("2024-07")
    return world


def places(client, path):
    return [(rank, int(who.public_id), *figures) for rank, who, figures in client.get(path).context["places"]]


def test_juniors_and_seniors_show_no_birth_date(year, client):
    assert [place[1] for place in places(client, "/figures/ages/?age=u18")] == [2]
    assert [place[1] for place in places(client, "/figures/ages/?age=u20")] == [2, 3]
    assert [place[1] for place in places(client, "/figures/ages/?age=s50")] == [1]
    assert places(client, "/figures/ages/?age=u12&sex=F") == [(1, 13, 2350, 1)]
    for path in ("/figures/ages/?age=u18", "/figures/ages/?age=u18&download=csv"):
        text = client.get(path).getvalue().decode()
        assert "邵岱帆" in text and "2006" not in text
    set_hidden(year.admin, player(2), True, "Asked for")
    assert places(client, "/figures/ages/?age=u18") == []
    assert client.get("/figures/ages/?age=x&sex=x&source=x&unit=x").status_code == 200


def test_the_most_active(year, client):
    found = places(client, "/figures/?year=2024")
    assert found[:2] == [(1, 1, 8, 2), (2, 5, 5, 1)] and found[-1] == (7, 4, 3, 1) and len(found) == 9
    assert places(client, "/figures/?year=2024&sex=F") == [(1, 13, 5, 1)]
    assert places(client, "/figures/?year=2023") == []


def test_players_on_one_chart_and_the_number_ones(year, client):
    page = client.get("/figures/compare/?player=00001&player=nobody&q=邵岱帆")
    assert [len(series.points) for series in page.context["chart"].series] == [2, 2]
    assert "2024-01 2510 2500" in text_of(page)
    assert "None of them has had" in text_of(client.get("/figures/compare/?player=00016"))
    old = OldList.objects.create(day=date(2019, 9, 1), published_at=timezone.now())
    old.entries.create(player=player(2), name="邵岱帆", sex="M", rating=2480, rank=1)
    assert "2019-09-01 Imported — 2480" in text_of(client.get("/figures/compare/?player=00001&player=00002"))
    firsts = text_of(client.get("/figures/number-ones/"))
    assert "2019-09-01Imported 邵岱帆" in firsts
    assert "2024-07 邵岱帆" in firsts and "2024-01 温柏川 Wen Baichuan 2510 孟雪岚" in firsts


def test_a_years_figures_by_unit_in_one_workbook(year, client_of):
    staff = client_of(year.title_officer)

    def sheets(unit=""):
        data = staff.get(f"/desk/figures/figures.xlsx?year=2024&unit={unit}").getvalue()
        return {sheet.name: [" ".join(row) for row in sheet.rows[1:]] for sheet in read_sheets(data)}

    whole = sheets()
    assert whole["By year"][-1] == "2024 9 1 2 21 0 1 4"
    assert {"Aged 11 to 12 1 0 1 1 0 1", "Aged 17 to 18 1 1 0 1 1 0"} < set(whole["Players by age and sex"])
    assert whole["Players by age and sex"][-1] == "Total 16 12 4 9 8 1"
    assert {"江苏 4 2 2 21 0 0 4", "上海 4 2 0 0 0 1 0", "Total 16 9 2 21 0 1 4"} < set(whole["By unit"])
    assert whole["Events and games"] == ["Nationally rated events 1 4 6", "Unrated events 1 6 15", "Total 2 10 21"]
    assert whole["Grades and titles awarded"][0] == "Master 1 1 0"
    assert whole["Arbiters' work"] == ["沈观澜 A1 National 2 2 12 21", "卫明钧 A2 International 2 0 12 21"]
    assert sheets("北京")["By year"][-1] == "2024 3 1 0 0 0 0 0"
    page = staff.get("/desk/figures/?year=2024")
    assert "Total 16 9 2 21 0 1 4" in text_of(page) and page.text.count('class="chart bars"') == 6


def test_a_junior_list_includes_those_below_the_floor(year, client):
    Player.objects.filter(pk=player(15).pk).update(birth_date=date(2013, 1, 1))
    assert places(client, "/figures/ages/?age=u12&sex=F") == [(1, 13, 2350, 1), (2, 15, 2090, None)]
    assert "2090 Below the list’s floor" in text_of(client.get("/figures/ages/?age=u12&sex=F"))
    assert client.get("/figures/ages/?age=u12&sex=F&download=csv").getvalue().decode().strip().endswith("2090,")


def test_an_open_competition_counts_once_for_the_unit_with_most_players(club):
    Player.objects.filter(public_id__in=["PB", "PC"]).update(unit=(unit := pupil("D").unit))
    sections = club.announce((None, "grade-1"), (None, "grandmaster"))
    for section, played in zip(sections, ("A>B", "C>D D>C"), strict=True):
        club.approve(section.event, played)
    number = sections[0].event.last_day.year
    whole, own = ({table.title: table.rows for table in yearly.tables(number, each)} for each in (None, unit))
    assert whole["Events and games"] == own["Events and games"] == [["Open events", 1, 4, 3]]
    assert {row[0]: row[3:5] for row in whole["By unit"] if row[3]} == {unit.name: [1, 3]}
