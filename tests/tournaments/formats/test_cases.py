"""The worked cases, which are kept beside the project and not in it."""

import csv

import pytest

from federation.core.findings import errors_in
from tests.paths import CASE_NAMES, CASES
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.games import tally
from tournaments.formats.reading import Options, read_report

pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="the worked cases are not beside the project")
# Expected standings and pairings are compared by `test_worked_cases`, which runs their commands.
EXPECTED = sorted(
    path
    for path in CASES.glob("*files/expected/*.csv")
    if path.parts[-3] in CASE_NAMES and b"won,drawn,lost" in path.read_bytes()
)


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda path: path.stem)
def test_files_give_the_expected_tallies(expected):
    (path,) = expected.parent.parent.glob(f"{expected.stem}.*")
    reading = read_report(path.read_bytes(), Options(answers={"first": "left"} if "left-score" in path.name else {}))
    assert errors_in(reading.findings) == errors_in(check_consistency(reading.draft)) == []
    _, *players = csv.reader(expected.read_text("utf-8").splitlines())
    wanted = [("".join(name.split()), tuple(map(int, counts))) for name, *counts in players]
    got = [("".join(row.name.split()), tally(row)) for row in reading.draft.rows]
    assert sorted(row for row in got if any(row[1])) == sorted(row for row in wanted if any(row[1]))


@pytest.mark.slow
def test_the_reports_of_the_other_cases_read_without_findings():
    readings = {path: read_report(path.read_bytes()) for path in CASES.glob("*/reports/*")}
    assert readings
    assert {path: reading.findings for path, reading in readings.items() if reading.findings} == {}
