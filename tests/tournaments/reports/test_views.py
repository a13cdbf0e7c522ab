import io
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfReader

from federation.core import uploads
from federation.core.tables.writer import write_xlsx
from federation.register.models import Arbiter, Unit
from federation.site.permissions import RoleKind
from tests.forms import form_on
from tests.world import load, round_robin, text_of, with_row
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.formats.reading import read_report
from tournaments.reports.models import Upload
from tournaments.reports.services import workflow

GAMES = """轮次,红方,红方单位,黑方,黑方单位,结果
1,温柏川,北京,邵岱帆,上海,先胜
1,岳峻楷,广东,秦朗谦,江苏,和
"""


def upload(client, event, data, name="成绩.csv"):
    return client.post(f"{event.desk_url}uploads/", {"file": SimpleUploadedFile(name, data)})


def test_a_unit_applies_and_staff_grant(world, client_of):
    arbiters = {f"arbiter_{n}": arbiter.pk for n, arbiter in enumerate(Arbiter.objects.all()[:2])}
    form = {"name": "全国个人赛", "first_day": "2030-05-01", "last_day": "2030-05-09", "place": "南京", **arbiters}
    form |= {
        "form-0-system": "swiss",
        "form-0-rounds": 9,
        "form-0-minutes": 60,
        "rules": "asian",
        "host": world.host.pk,
    }
    form |= {"championship": "individual", "form-0-group": "A", "form-0-division": "men", "final_stage": "on"}
    client = client_of(world.host_officer)
    for wrong, cause in (
        ({"host": Unit.objects.get(name="北京").pk}, "officer of its host unit"),
        ({"last_day": "2030-04-30"}, "before the first"),
        ({"form-0-group": ""}, "A championship needs this"),
        ({"pairing_username": "nobody"}, "No account has this username"),
    ):
        assert cause in text_of(form_on(client, "/desk/competitions/new/").post(**form | wrong))
    form_on(client, "/desk/competitions/new/").post(**form)
    page = Event.objects.get().desk_url
    assert client.post(f"{page}sanction/", {"grant": ""}).status_code == 403
    client_of(world.rating_officer).post(f"{page}sanction/", {"grant": "", "asian_approved": "on"})
    event = Event.objects.get()
    assert (event.code, event.sanction, event.asian_approved, event.final_stage) == ("2030-001", "granted", True, True)


@pytest.mark.slow
def test_a_draft_is_for_its_own_people(world, client_of):
    pairing = world.user("pairing")
    event = world.event(pairing_officer=pairing)
    world.fill(event)
    elsewhere = world.user("elsewhere", RoleKind.UNIT_OFFICER, Unit.objects.get(name="北京"))
    reading = ["", "versions/1/report.xlsx", f"uploads/{Upload.objects.get().pk}/original/", "entries/"]
    editing = ["grid/", "grid/state/", "grid/candidates/", "uploads/", "structure/"]
    for user, reads, edits in (
        *((user, 200, 200) for user in (world.chief, world.deputy, pairing, world.rating_officer)),
        *((user, 200, 403) for user in (world.host_officer, world.title_officer)),
        *((user, 403, 403) for user in (world.other_arbiter, elsewhere)),
    ):
        client = client_of(user)
        found = [{client.get(event.desk_url + path).status_code for path in paths} for paths in (reading, editing)]
        assert found == [{reads}, {edits}], user
        assert ("春季赛" in text_of(client.get("/desk/competitions/"))) is (reads == 200)


def test_an_entry_list_is_judged_at_once_and_can_start_the_report(world, client_of):
    client, event = client_of(world.chief), world.event()
    form = {"entries": "温柏川 北京\n邵岱帆 上海\n岳峻楷 广东\n无名氏 广东"}
    page = text_of(client.post(f"{event.desk_url}entries/", form))
    assert "Not eligible" in page and "take out 1, say 无名氏（广东）, and add rated players, 1" in page
    assert "New units among them: at least 1." in page
    client.post(f"{event.desk_url}entries/", {**form, "add": ""})
    assert [row.id for row in latest_report(event).draft.rows] == ["00001", "00002", "00003", ""]


def test_an_upload_is_previewed_kept_and_can_be_undone(world, client_of):
    client, event = client_of(world.chief), world.event(system="swiss")
    before = world.fill(event).draft
    data = GAMES.encode("gb18030")
    preview = upload(client, event, data).url
    assert "1 温柏川 00001 北京 1 2 2r 2" in text_of(client.get(preview))
    assert "changed the draft" in text_of(client.post(preview, {"seen": 0}))
    assert latest_report(event).draft == before
    client.post(preview, {"seen": 1})
    assert latest_report(event).draft.rounds == 1
    assert uploads.content(Upload.objects.first().file) == data
    client.post(f"{preview}undo/", {"seen": 2})
    assert latest_report(event).draft == before


def test_an_ambiguous_file_asks(world, client_of):
    client, event = client_of(world.chief), world.event()
    header, *games = (line.split(",") for line in GAMES.splitlines())
    preview = upload(client, event, write_xlsx({"甲组": [header, games[0]], "乙组": [header, games[1]]})).url
    (question,) = client.get(preview).context["reading"].questions
    assert [choice.label for choice in question.choices] == ["甲组", "乙组"]
    client.post(f"{preview}?answer-{question.key}={question.choices[1].value}", {"seen": 0})
    assert latest_report(event).draft.rows[0].name == "岳峻楷"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.7 x", "kind PDF"), (b"PK\x03\x04 cut short", "damaged"), (b"x" * (10 * 2**20 + 1), "limit of 10 MB")],
    ids=["pdf", "damaged", "large"],
)
def test_a_bad_file_leaves_the_draft_untouched(world, client_of, data, cause):
    client, event = client_of(world.chief), world.event()
    before = world.fill(event).content
    response = upload(client, event, data)
    assert cause in text_of(client.post(response.url, {"seen": 1}) if response.status_code == 302 else response)
    assert latest_report(event).content == before


@pytest.mark.slow
def test_the_reviewer_sees_projections_comments_and_just_what_changed(world, client_of):
    event, reviewer = world.event(), client_of(world.rating_officer)
    report = world.submit(event)
    page = text_of(reviewer.get(event.desk_url))
    assert "温柏川 2510 3 3 2495† 1.58 10 +14.20" in page and "Late" in page
    reviewer.post(f"{event.desk_url}versions/1/comment/", {"row": 2, "text": "名次？"})
    reviewer.post(f"{event.desk_url}versions/1/return/", {"reason": "见批注"})
    assert "2 邵岱帆 名次？" in text_of(client_of(world.chief).get(event.desk_url))
    world.submit(event, with_row(report.draft, 2, rank=3))
    assert "Changes since version 1 · 1 2 邵岱帆 · Rank 2 → 3" in text_of(reviewer.get(event.desk_url))
    assert "Returned" in text_of(reviewer.get(f"{event.desk_url}versions/1/"))


def test_the_projection_counts_earlier_events_toward_k(world, client_of):
    load("players", "id,name,sex,unit,rating,events,games\n00003,岳峻楷,M,广东,2490,2,10", "2024-01")
    world.approve(world.event(code="A"))
    event = world.event(code="B")
    world.submit(event, round_robin(range(3, 7)))
    changes = client_of(world.rating_officer).get(event.desk_url).context["projection"].context["changes"]
    assert changes[0][2].k == 15


def test_stages_and_team_ranks(world, client_of):
    client, event = client_of(world.chief), world.event(system="team")
    draft = round_robin(range(1, 5))
    world.fill(event, replace(draft, rows=tuple(replace(row, team=row.unit) for row in draft.rows)))
    was = client.get(f"{event.desk_url}structure/").context["form"].initial["was"]
    form = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0, "form-0-name": "预赛", "form-0-system": "team", "was": was}
    assert "begins in round 1" in text_of(client.post(f"{event.desk_url}structure/", {**form, "form-0-first_round": 2}))
    client.post(f"{event.desk_url}structure/", {**form, "form-0-first_round": 1, "rank-上海": 1})
    draft = latest_report(event).draft
    assert (draft.stages[0].name, draft.teams[0].name, draft.teams[0].rank) == ("预赛", "上海", 1)


@pytest.mark.slow
def test_exports(world, client_of):
    client, event = client_of(world.chief), world.event(name="#import *春季赛* $x$")
    report = world.fill(event)
    workflow.sign(world.chief, report, report.edits)

    def export(extension):
        return client.get(f"{event.desk_url}versions/1/report.{extension}").getvalue()

    printed = PdfReader(io.BytesIO(export("pdf"))).pages[0].extract_text()
    assert all(text in printed for text in ("#import *春季赛* $x$", "温柏川", "Chief arbiter", "Host unit (seal)"))
    for extension in ("xlsx", "trf"):
        rows = read_report(export(extension)).draft.rows
        assert [(r.id, r.name, r.unit, r.cells) for r in rows] == [
            (r.id, r.name, r.unit, r.cells) for r in report.draft.rows
        ]
    assert client.get("/desk/events/template.xlsx").getvalue().startswith(b"PK")


@pytest.mark.slow
def test_an_export_refuses_what_it_would_falsify(world, client_of):
    event = world.event()
    world.fill(event, with_row(round_robin(range(1, 5)), 1, cells=("4r1; 4b1",)))
    refused = client_of(world.chief).get(f"{event.desk_url}versions/1/report.trf", follow=True)
    assert "TRF holds one game" in text_of(refused)


@pytest.mark.slow
@pytest.mark.parametrize(("character", "code"), [("\U0010fffd", "U+10FFFD"), ("\U0003fff0", "U+3FFF0")])
def test_an_unprintable_name_is_warned_of_and_printed_with_a_mark(world, client_of, character, code):
    event, chief = world.event(), client_of(world.chief)
    world.fill(event, with_row(round_robin(range(1, 5)), 1, name=f"温{character}"))
    assert f"({code})” can't be printed" in text_of(chief.get(event.desk_url))
    pdf = PdfReader(io.BytesIO(chief.get(f"{event.desk_url}versions/1/report.pdf").getvalue()))
    assert f"温〓[{code}]" in "".join(pdf.pages[0].extract_text().split())


@pytest.mark.slow
def test_a_report_of_200_players_and_11_rounds_saves_in_one_request_and_few_queries(
    world, client_of, django_assert_max_num_queries
):
    load("players", "\n".join(["id,name,sex,unit", *(f"X{no},棋手{no},M,北京" for no in range(1, 201))]))
    client, event = client_of(world.chief), world.event(system="swiss")
    world.fill(event, Draft(tuple(Row(no, f"棋手{no}", f"X{no}") for no in range(1, 201)), 11))
    changes = [
        {"op": "set", "row": no, "player": f"棋手{no}", "field": str(round), "value": f"{101 + (no + round) % 100}r2"}
        for no in range(1, 101)
        for round in range(1, 12)
    ]
    body = json.dumps({"scoring": "2-1-0", "changes": changes})
    with django_assert_max_num_queries(47):
        answer = client.post(f"{event.desk_url}grid/state/", body, "application/json").json()
    assert (answer["rejections"], answer["state"]["wrong"]) == ([], [])
    assert [row["points"] for row in answer["state"]["rows"]] == ["22"] * 100 + ["0"] * 100
    assert client.get(f"{event.desk_url}grid/state/?since={answer['state']['edits']}").status_code == 204
    assert client.post(f"{event.desk_url}grid/state/", "{", "application/json").status_code == 400


def test_a_preview_puts_the_files_faults_first_and_parts_cells_without_colours(world, client_of):
    client, event = client_of(world.chief), world.event(system="swiss")
    preview = upload(client, event, "序号,姓名,第1轮,备注\n1,甲一,2:1,\n2,乙二,1:0,第1轮迟到".encode()).url
    page = client.get(preview)
    codes = [finding.code for finding in page.context["findings"]]
    assert codes.index("forfeit_in_note") < codes.index("unknown_player") and codes.count("unknown_player") == 2
    assert "(1) 0" in text_of(page)
