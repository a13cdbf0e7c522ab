import json

import pytest

from federation.audit.models import AuditEntry
from ratings.national.models import Result
from tests.world import run
from tournaments.events.models import Event
from tournaments.reports.models import Upload

CROSSTABLE = """No,ID,Name,Unit,Rank,R1,R2,R3
1,00001,温柏川,北京,1,4r1,2r=,3b1
2,00002,邵岱帆,上海,2,3r1,1b=,4r+
3,00003,岳峻楷,广东,3,2b0,4b1,1r0
4,00004,秦朗谦,江苏,4,1b0,3r0,2b-
"""
EVENT = {"code": "E1", "name": "春季赛", "start": "2024-03-01", "end": "2024-03-05", "system": "round-robin"}


@pytest.fixture
def file_report(world, tmp_path):
    def file(*flags, text=CROSSTABLE, arbiters=("A1", "A2"), **options):
        (tmp_path / "report.csv").write_text(text, "utf-8")
        named = [f"--{name}={value}" for name, value in (EVENT | options).items() if value]
        output, succeeded = run(
            "import_report", tmp_path / "report.csv", *named, *(f"--arbiter={a}" for a in arbiters), *flags
        )
        answer = json.loads(output)
        assert succeeded is (answer["status"] != "refused")
        return answer["status"], sorted({f["code"] for f in answer["findings"] if f["severity"] == "error"})

    return file


def test_filing_stands_for_signing_and_sending(file_report):
    assert file_report(host="江苏省") == ("submitted", [])
    assert (Event.objects.get().host.name, Result.objects.count()) == ("江苏", 0)


def test_a_correction_is_a_new_version(file_report):
    assert file_report("--approve") == ("approved", [])
    only_code = dict.fromkeys(["name", "start", "end", "system"]) | {"arbiters": ()}
    drawn = CROSSTABLE.replace("4r1", "4r=").replace("1b0", "1b=")
    assert file_report("--approve", text=drawn, correct="a slip", **only_code) == ("approved", [])
    assert list(Result.objects.order_by("version").values_list("version", "is_current")) == [(1, False), (2, True)]
    assert file_report(correct="dates") == ("refused", ["refused"])


@pytest.mark.parametrize(
    ("options", "errors"),
    [
        ({"arbiters": ("A1", "A1")}, ["too_few_arbiters"]),
        ({"arbiters": ("A1", "A2", "A9")}, ["unknown_arbiter"]),
        ({"title": "master"}, ["not_announced", "too_few_players"]),
        ({"title": "grandmaster", "announced": "2024-02-01"}, ["entrant_grade", "too_few_players"]),
        ({"text": CROSSTABLE.replace("2r=", "2r1")}, ["results_disagree"]),
        ({"text": CROSSTABLE.replace("温柏川", "温百川")}, ["name_disagrees", "too_few_rated"]),
        ({"text": "nothing, here"}, ["unknown_layout"]),
        ({"end": "2024-02-01"}, ["refused"]),
        ({"start": "2199-01-01", "end": "2199-01-02"}, ["not_finished", "too_few_arbiters"]),
        ({"host": "火星"}, ["refused"]),
        ({"code": "a/b"}, ["refused"]),
        ({"name": None}, ["refused"]),
    ],
)
def test_a_refusal_prints_its_findings_and_stores_nothing(file_report, options, errors):
    audited = AuditEntry.objects.count()
    assert file_report("--approve", **options) == ("refused", errors)
    assert (Event.objects.count(), Upload.objects.count(), AuditEntry.objects.count()) == (0, 0, audited)


def test_a_code_or_a_report_is_filed_once(file_report):
    file_report()
    assert file_report(code="e1") == ("refused", ["code_taken"])
    assert file_report(code="E2") == ("refused", ["duplicate_report"])


def test_a_double_round_robin_is_known_by_its_games(file_report):
    header, *lines = (line.split(",") for line in CROSSTABLE.splitlines())
    rows = [",".join([*line[:5], *(f"{cell}; {cell}" for cell in line[5:])]) for line in lines]
    assert file_report(text="\n".join([",".join(header), *rows])) == ("submitted", [])
    assert Event.objects.get().double


def test_read_report_needs_no_database(tmp_path):
    (tmp_path / "report.csv").write_text(CROSSTABLE, "utf-8")
    output, succeeded = run("read_report", tmp_path / "report.csv")
    second = {"no": 2, "name": "邵岱帆", "unit": "上海", "rank": 2, "won": 1, "drawn": 1, "lost": 0}
    assert succeeded and json.loads(output)["players"][1] == second
    (tmp_path / "report.csv").write_text(CROSSTABLE.replace("2r=", "2r1"), "utf-8")
    output, succeeded = run("read_report", tmp_path / "report.csv")
    assert not succeeded and json.loads(output)["findings"][0]["message"].startswith("Cell G2, row 1 温柏川, round 2")
