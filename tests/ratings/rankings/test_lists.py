"""Published ranking lists."""

import io
from datetime import date

import pytest
from pypdf import PdfReader

from federation.core.errors import RefusalError
from federation.jobs import services as jobs
from federation.register.models import Player, Unit
from ratings.rankings.models import Edition, Finish, PointsTable, RankedEvent
from ratings.rankings.services import editions
from tests.world import player, run, text_of
from tournaments.corrections.services import merging
from tournaments.reports.models import Entrant

pytestmark = pytest.mark.slow

LIST, DESK = "/rankings/open/lists/1/", "/desk/rankings/of/open/"


def check():
    editions.schedule_check()
    for job in jobs.due():
        jobs.run(job)


def revise(staff, reason="名次更正"):
    path = f"{DESK}lists/1/revise/"
    return staff.post(path, {"seen": staff.get(path).context["seen"], "reason": reason})


def test_a_list_is_published_as_it_was_seen_with_its_notice_and_files(world, circuit, client, client_of):
    circuit.load("A", [1, 2, 13])
    staff, path = client_of(world.rating_officer), f"{DESK}publish/?on=2024-04-01"
    seen = staff.get(path).context["seen"]
    circuit.load("E", [3], name="另一赛")
    assert "has changed since you looked" in text_of(staff.post(path, {"seen": seen}))
    assert staff.post(path, {"seen": staff.get(path).context["seen"], "notice": "七日内可提异议"}).url == LIST
    assert "must be for a later day" in text_of(staff.get(path))
    Player.objects.filter(public_id="00001").update(unit=Unit.objects.get(name="四川"))

    page = text_of(client.get(LIST))
    assert "七日内可提异议" in page and "温柏川 Wen Baichuan 北京 1500" in page
    csv = b"".join(client.get("/rankings/open/lists/1.csv").streaming_content).decode("utf-8-sig")
    assert csv == run("export_ranking", "open", "--on", "2024-04-01")[0].replace("\r\n\n", "\r\n")
    pdf = PdfReader(io.BytesIO(b"".join(client.get("/rankings/open/lists/1.pdf").streaming_content)))
    assert all(words in pdf.pages[0].extract_text() for words in ("七日内可提异议", "孟雪岚", "1500", "北京"))
    assert "Open ranking, list 1" in client.get("/feed.atom").text


def test_a_correction_marks_the_list_and_a_revision_says_what_changed(world, circuit, client, client_of):
    circuit.load("A", [1, 2, 3])
    circuit.publish()
    staff = client_of(world.rating_officer)
    assert "Nothing differs" in text_of(revise(staff))
    circuit.load("A", [2, 1, 3])
    check()
    assert "Revise the ranking list" in text_of(staff.get("/desk/"))
    assert world.rating_officer.notices.filter(link=f"{DESK}lists/1/revise/").count() == 1
    output, succeeded = run("verify")
    assert succeeded and "Open ranking, list 1 awaits a revision" in output
    assert "1 温柏川" in text_of(client.get(LIST))

    assert revise(staff).status_code == 302
    page = text_of(client.get(LIST))
    assert "名次更正" in page and "邵岱帆 Shao Daifan 2 → 1 975 → 1500" in page
    assert "A later revision has replaced" in text_of(client.get(LIST + "?revision=1"))
    assert "Revise the ranking list" not in text_of(staff.get("/desk/")) and run("verify")[1]


def test_a_ban_reaches_the_days_within_it_but_no_list_that_is_already_published(world, circuit, client_of):
    circuit.load("A", [1, 2, 3, 4])
    run("ban", "00002", "--from", "2024-03-01", "--until", "2024-04-30", "--reason", "x")
    first = circuit.publish()
    run("ban", "00001", "--from", "2024-03-01", "--until", "2024-04-30", "--reason", "x")
    assert not editions.is_stale(first)
    assert (list(circuit.points("2024-04-30")), list(circuit.points("2024-05-01"))) == ([3, 4], [1, 2, 3, 4])
    merging.merge(world.rating_officer, player(4), player(8), "One person")
    check()
    assert Edition.objects.get().awaits_revision
    revise(client_of(world.rating_officer))
    rows = Edition.objects.get(is_current=True).rows["M"]
    assert [row[:2] for row in rows] == [[1, player(1).pk], [2, player(3).pk], [2, player(8).pk]]
    assert run("verify")[1]


def test_a_list_published_by_mistake_is_withdrawn(world, circuit, client):
    circuit.load("A", [1])
    editions.withdraw(world.rating_officer, circuit.publish(), "日期有误")
    assert "This list has been withdrawn. 日期有误" in text_of(client.get(LIST))
    assert circuit.publish(date(2024, 3, 1)).number == 2
    assert [each["number"] for each in client.get("/api/v1/rankings/open/lists").json()] == [2]
    assert run("verify")[1]
    with pytest.raises(RefusalError, match="before its day"):
        circuit.publish(date(2199, 1, 1))


@pytest.mark.parametrize(
    "alter",
    [
        lambda: Edition.objects.update(rows={"M": [], "F": []}),
        lambda: Edition.objects.update(notice="Another"),
        lambda: Edition.objects.update(is_current=False),
        lambda: PointsTable.objects.update(data=PointsTable.objects.first().data | {"best": 1}),
        lambda: RankedEvent.objects.filter(is_current=True).update(level="B"),
        lambda: Finish.objects.update(rank=1),
        lambda: Entrant.objects.update(rank=1),
    ],
)
def test_verify_finds_an_alteration(circuit, alter):
    circuit.hold("A", name="积分赛")
    circuit.publish()
    assert run("verify")[1]
    alter()
    output, succeeded = run("verify")
    assert not succeeded and ("placings" in output or "Open ranking" in output)
