"""What a Chinese desk's buttons download, and that it can be uploaded again."""

import io
from dataclasses import replace

import pytest
from django.urls import reverse
from pypdf import PdfReader

from federation.core.errors import RefusalError
from federation.core.tables.reader import read_sheets
from federation.jobs import services as jobs
from ratings.national.closing.services import workbook
from tests.world import round_robin, run
from titles.norms.rate_file import read_rates
from tournaments.formats.reading import read_report
from tournaments.reports import exports

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("language", ["zh-hans", "zh-hant"])
def test_they_read_back(world, client_of, tmp_path, language):
    event = world.event()
    report = world.approve(event)
    world.publish("2024-07")
    client = client_of(world.rating_officer)

    def download(address):
        plain, chinese = (client.get(address, query).getvalue() for query in ({}, {"lang": language}))
        assert "".join(read_sheets(plain)[0].rows[0]).isascii()
        assert not any(heading.isascii() for sheet in read_sheets(chinese) for heading in sheet.rows[0] if heading)
        return chinese

    rows = read_report(download(f"{event.desk_url}versions/1/report.xlsx")).draft.rows
    assert [(row.name, row.cells) for row in rows] == [(row.name, row.cells) for row in report.draft.rows]
    assert read_rates(download(reverse("rates_file", args=["csv"])))[0].table
    for command, address in (
        ("import_players", reverse("export_register", args=["players", "csv"])),
        ("import_players", "/desk/periods/2024-07/list.xlsx"),
        ("import_arbiters", reverse("export_register", args=["arbiters", "xlsx"])),
    ):
        before = client.get(reverse("export_register", args=[command.removeprefix("import_"), "csv"])).getvalue()
        (tmp_path / "file").write_bytes(download(address))
        run(command, str(tmp_path / "file"))
        assert (
            client.get(reverse("export_register", args=[command.removeprefix("import_"), "csv"])).getvalue() == before
        )


def test_a_long_period_workbook_is_made_by_a_job(world, monkeypatch):
    world.approve(world.event())
    (revision,) = world.publish("2024-07")
    at_once = read_sheets(workbook.workbook(revision))
    monkeypatch.setattr(workbook, "MADE_ON_DEMAND", 3)
    with pytest.raises(RefusalError):
        workbook.workbook(revision)
    for job in jobs.due():
        jobs.run(job)
    assert read_sheets(workbook.workbook(revision)) == at_once


def test_a_printed_cell_without_a_colour_keeps_its_numbers_apart(world):
    draft = round_robin([1, 2, 3, 4])
    rows = [replace(row, cells=tuple(c.replace("r", ":").replace("b", ":") for c in row.cells)) for row in draft.rows]
    report = world.fill(world.event(), replace(draft, rows=tuple(rows)))
    printed = PdfReader(io.BytesIO(exports.as_pdf(report))).pages[0].extract_text()
    assert "(1) 0" in " ".join(printed.split())
