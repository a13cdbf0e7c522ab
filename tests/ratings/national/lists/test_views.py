import csv
import hashlib
import io
from datetime import date
from xml.etree import ElementTree

import pytest
from icalendar import Calendar
from openpyxl import load_workbook
from pypdf import PdfReader

from federation.jobs.tasks import tick
from ratings.national.models import ListFile
from tests.world import load, round_robin, text_of
from tournaments.events.queries import public_events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow

pytestmark = pytest.mark.database


def names_on(response):
    return [row.entry.public_id for row in response.context["rows"]]


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("unit=北京", ["00001", "00005", "00009"]),
        ("activity=active", ["00003", "00001", "00004"]),
        ("sex=F&activity=inactive", ["00013"]),
        ("title=master", []),
        ("sex=F&show=gains", ["00014"]),
        ("show=new", []),
    ],
)
def test_filters_live_in_the_address(season, client, query, shown):
    assert names_on(client.get(f"/lists/2024-07/?{query}")) == shown


def test_places_gained_and_unit_standings(season, client):
    assert "1▲1 邵岱帆" in text_of(client.get("/lists/2024-07/"))
    assert "1 北京 3 2464 温柏川" in text_of(client.get("/lists/2024-07/?show=units"))


def test_an_earlier_revision_stays_readable(season, client):
    event = public_events().get()
    workflow.start_correction(season.chief, event, "the wrong order")
    report = season.submit(event, round_robin([1, 3, 4, 14]))
    approval.approve(season.rating_officer, report, assess(report).checksum)
    season.publish("2024-07")
    assert names_on(client.get("/lists/2024-07/"))[0] == "00001"
    earlier = client.get("/lists/2024-07/?revision=1")
    assert names_on(earlier)[0] == "00002" and "A later revision has replaced this one." in text_of(earlier)
    assert client.get("/lists/2024-07/?revision=3").status_code == 404


@pytest.mark.parametrize("typed", ["单云", "單雲", "shanyun", "sy", "X1", "Shan Yun", "旧名", "单 北京"])
def test_search(world, client, typed):
    load("players", "id,name,sex,unit\nX1,旧名,M,北京\nX2,单云,F,上海")
    load("players", "id,name,sex,unit\nX1,单云,M,北京")
    assert "单云 Shan Yun 北京 · X1" in text_of(client.get("/players/", {"q": typed, "suggest": 1}))
    assert "单云 Shan Yun" in text_of(client.get("/players/?q=danyun"))  # as a stranger would read it
    assert "单云" not in text_of(client.get("/players/?q=chanyun"))


def test_why_this_number(season, client):
    page = text_of(client.get("/players/00001/2024-07/"))
    assert "Rated 2250; for a man, a woman counts as at least 2300." in page
    assert "(7270 + 2510) ÷ 4 ≈ 2445" in page and "2510 − 2445 = +65 → P = 0.59" in page
    assert "We = 4 × 0.59 − 0.5 = 1.86" in page and "A list has shown 2510" in page
    assert "ΔR = 10 × (0 − 1.86) = −18.60" in page and "2491.40 On the list 2024-07 2491" in page


def test_games_by_colour_and_head_to_head(season, client):
    assert "All 3 2 0 1 67% As Red" in text_of(client.get("/players/00003/"))
    page = text_of(client.get("/players/00003/games/?versus=00014"))
    assert "All 1 0 0 1 0%" in page


@pytest.mark.slow
def test_what_comes_next_is_unofficial_and_no_draft_list_shows(world, client, time_machine):
    time_machine.move_to("2024-06-10")
    world.approve(world.event())
    world.publish("2024-07")  # signed off, and not yet due
    assert "Unofficial From the events approved so far, the list 2024-07 would show: 2524" in text_of(
        client.get("/players/00001/")
    )
    assert "This list is not published" in text_of(client.get("/players/00001/2024-07/"))
    for path in ("/lists/2024-07/", "/lists/2024-07/?revision=1", "/lists/2024-07.csv", "/api/v1/lists/2024-07"):
        assert client.get(path).status_code == 404
    for path in ("/feed.atom", "/sitemap-lists.xml", "/api/v1/lists", "/api/v1/players/00001/history"):
        assert "2024-01" in client.get(path).text and "2024-07" not in client.get(path).text


def test_the_player_and_the_unit_are_warned_of_a_deduction(world, client, time_machine):
    load("players", "id,name,sex,unit,rating,last_played\nX1,闲云,M,江苏,2400,2022-05-01", "2024-01")
    time_machine.move_to("2024-03-01")
    warning = "Loses 20 on the 2024-07 list without a game in a rated event that ends by 2024-05-31."
    assert warning in text_of(client.get("/players/X1/")) and warning in text_of(client.get("/units/江苏/"))
    assert "Loses" not in text_of(client.get("/players/00001/"))
    tick()
    tick()
    assert [str(notice) for notice in world.host_officer.notices.all()] == [
        "Players of 江苏 who lose points on the list 2024-07 unless they play in an event that ends by 2024-05-31: 1."
    ]


def test_an_event_shows_performances_changes_and_rounds(season, client):
    page = text_of(client.get("/events/SPRING/"))
    assert "2 岳峻楷 Yue Junkai 广东 2490 4 2 2-0-1 2555 +3.90" in page and "Unofficial" not in page
    assert "0 : 2" in text_of(client.get("/events/SPRING/?show=rounds&round=2"))


def test_the_rules_follow_the_rulebook_and_calculate(world, client):
    query = {"rating": 2150, "k": 15, "opponents": "2359 " * 9, "score": "4"}
    page = text_of(client.get("/rules/", query))
    assert "men from 2301 and women from 2101" in page and "= 28.95 → 2179" in page
    assert "at most the number of games" in text_of(client.get("/rules/", query | {"score": "9.5"}))


@pytest.mark.slow
def test_files_are_made_once_and_keep_text_as_text(world, client, client_of):
    load("players", "id,name,sex,unit,rating\n007,=1+1,M,北京,2700", "2024-01")
    tick()
    made = {each: client.get(f"/lists/2024-01.{each}").getvalue() for each in ("csv", "xlsx", "pdf")}
    assert made["csv"].startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(made["csv"].decode("utf-8-sig"))))[1][1:3] == ["007", "'=1+1"]
    first = load_workbook(io.BytesIO(made["xlsx"]))["Men"][2]
    assert [(cell.value, cell.data_type) for cell in first[1:3]] == [("007", "s"), ("=1+1", "s")]
    assert "温柏川" in PdfReader(io.BytesIO(made["pdf"])).pages[0].extract_text()
    page, count = client.get("/lists/2024-01/").text, ListFile.objects.count()
    assert all(hashlib.sha256(data).hexdigest() in page for data in made.values())
    log = text_of(client_of(world.admin).get("/desk/audit/", {"action": "Made a list's file"}))
    assert "File XLSX" in log and "Language English" in log
    assert f"Checksums {hashlib.sha256(made['xlsx']).hexdigest()}" in log
    tick()
    assert (client.get("/lists/2024-01.xlsx").getvalue(), ListFile.objects.count()) == (made["xlsx"], count)


def test_feeds_and_the_sitemap(season, client):
    titles = ElementTree.fromstring(client.get("/feed.atom").content).iterfind("{*}entry/{*}title")
    assert "Rating list 2024-07" in [title.text for title in titles]
    season.event(sanctioned=False, name="未立项")
    (event,) = Calendar.from_ical(client.get("/events.ics").content).walk("VEVENT")
    assert (event["summary"], event["dtend"].dt) == ("春季赛", date(2024, 3, 11))
    assert "sitemap-players.xml" in client.get("/sitemap.xml").text
    assert "/players/00001/" in client.get("/sitemap-players.xml").text
    assert 'property="og:description" content="北京 · Rating 2491"' in client.get("/players/00001/").text
