"""What changes once a report is large. The limits are lowered, so that twelve players are many."""

import io
import json

import pytest
from django.test import Client
from pypdf import PdfReader

from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.register.services import players
from tests.titles.events import MEN
from tests.world import player, round_robin
from tournaments.crosstable.changes import AddRow, Edit, RemoveRow
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.editing import apply_edit
from tournaments.events.queries import latest_report


@pytest.fixture(autouse=True)
def twelve_are_many(settings, monkeypatch, tmp_path):
    settings.DENGJI_HOME = tmp_path
    for module in ("views.caching", "views.grid", "views.reports"):
        monkeypatch.setattr(f"tournaments.reports.{module}.LARGE", 5)
    monkeypatch.setattr("federation.jobs.printing.ROWS_IN_A_PART", 5)


@pytest.fixture
def chief(world):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(world.chief)
    return client


@pytest.fixture
def approved(world):
    event = world.event(code="BIG")
    world.approve(event, round_robin(MEN))
    return event


def test_each_added_row_is_compared_with_the_others_once(monkeypatch):
    asked, person = [], Row.person
    monkeypatch.setattr(Row, "person", property(lambda row: asked.append(row) or person.fget(row)))
    additions = [AddRow(values={"name": f"棋手{number}"}) for number in (*range(200), 7)]
    again = [RemoveRow(row=200, player="棋手199", cells=[]), AddRow(values={"name": "棋手199"})]
    draft, rejections = apply_edit(Draft(), Edit(scoring="2-1-0", changes=[*additions, *again]))
    assert [row.no for row in draft.rows] == list(range(1, 201))
    assert [each.index for each in rejections] == [200]
    assert len(asked) < 1000


def test_a_public_page_is_worked_out_again_only_after_a_change(world, approved, client, monkeypatch):
    from tournaments.events.views import public

    calls, results_of = [], public.results_of
    monkeypatch.setattr(public, "results_of", lambda event: calls.append(event) or results_of(event))
    first = client.get("/events/BIG/").text
    assert client.get("/events/BIG/").text == first and client.get("/events/BIG/?show=crosstable").status_code == 200
    assert len(calls) == 1
    renamed = player(4)
    renamed.name = "新名"
    players.save_player(world.admin, renamed)
    client.get("/events/BIG/")
    assert len(calls) == 2


def test_the_parts_of_the_apis_answer_add_up_to_the_whole(approved, client):
    whole = client.get("/api/v1/events/BIG").json()
    parts = [client.get(f"/api/v1/events/BIG?offset={offset}&limit=5").json() for offset in (0, 5, 10)]
    assert [each for part in parts for each in part["players"]] == whole["players"]
    assert sorted(map(str, (each for part in parts for each in part["games"]))) == sorted(map(str, whole["games"]))
    assert len(whole["games"]) == 66


def test_the_desk_shows_a_page_of_rows_with_their_projections(world, chief):
    event = world.event()
    rows = world.fill(event, round_robin(MEN)).draft.rows
    page = chief.get(f"{event.desk_url}?page=2").text
    assert [row.no for row in rows if f'id="row-{row.no}"' in page] == [6, 7, 8, 9, 10]
    assert [row.no for row in rows if row.name in page.partition('id="projection"')[2].partition("</section>")[0]] == [
        *range(6, 11)
    ]


def test_a_save_brings_its_rows_alone_unless_someone_else_has_typed(world, chief):
    event = world.event()
    report = world.fill(event, round_robin(MEN))
    row, address = report.draft.rows[0], f"{event.desk_url}grid/state/"

    def save(field, since):
        change = {"op": "set", "row": row.no, "player": row.name, "field": field, "value": "3"}
        body = json.dumps({"scoring": report.draft.scoring, "changes": [change]})
        return chief.post(f"{address}?since={since}", body, content_type="application/json").json()

    answer = save("note", report.edits)
    assert [(each["no"], each["note"]) for each in answer["changed"]] == [(row.no, "3")]
    assert answer["edits"] == latest_report(event).edits
    state = save("team", report.edits)["state"]
    assert (len(state["rows"]), state["rows"][0]["note"], state["rows"][0]["team"]) == (12, "3", "3")


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "?progress"])
def test_a_long_pdf_is_a_job_whose_parts_make_one_document(approved, chief, query, monkeypatch):
    def work(*_seconds):
        jobs.run(Job.objects.get(kind="print").pk)

    monkeypatch.setattr("federation.jobs.views.time.sleep", work)
    address = f"{approved.desk_url}versions/1/report.pdf"
    answer = chief.get(address + query)
    if query:
        assert "<progress" in chief.get(answer.url).text
        assert chief.get(answer.url.replace("report.pdf?job=", "report.pdf?job=0")).status_code == 404
        work()
        assert "file=1" in chief.get(answer.url).text
        answer = chief.get(f"{answer.url}&file=1")
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(answer.getvalue())).pages]
    assert [page.split()[-1] for page in pages] == ["1", "2", "3"]
    assert ["Event report" in page for page in pages] == [True, False, False]
    assert ["Remarks" in page for page in pages] == [False, False, True]
    assert all("".join(pages).count(player(number).public_id) == 1 for number in MEN)
