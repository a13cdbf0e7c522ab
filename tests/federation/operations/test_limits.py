"""Input at or past a limit, and a machine without room."""

import errno
import io
import shutil
import sqlite3
import struct
import zipfile
import zlib
from types import SimpleNamespace

import pytest
import xlwt
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.test import Client

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.tables import workbook_process, workbooks
from federation.core.tables.reader import read_sheets
from federation.imports.models import RegisterImport
from federation.operations.backups import restoring
from federation.register.models import Unit
from tests.federation.core.tables.files import LONG, xlsx


def refusal_of(data):
    with pytest.raises(UnreadableError) as caught:
        read_sheets(data)
    return caught.value.finding


def ods_of_one_repeated_cell():
    file = io.BytesIO()
    cell = f'<table:table-cell office:value-type="string" table:number-columns-repeated="100"><text:p>{LONG}</text:p>'
    row = f'<table:table-row table:number-rows-repeated="1000">{cell}</table:table-cell></table:table-row>'
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("META-INF/manifest.xml", "")
        archive.writestr("content.xml", f"<table:table>{row}</table:table>")
    return file.getvalue()


@pytest.mark.parametrize("make", [lambda: xlsx([[LONG] * 10] * 100), ods_of_one_repeated_cell])
def test_text_that_is_stored_once_is_counted_for_each_cell_before_it_is_read(make, monkeypatch):
    monkeypatch.setattr(workbooks, "_read_apart", None)
    assert refusal_of(make()).key == "file_too_large.unpacked"


@pytest.mark.slow
def test_an_xls_that_outgrows_its_readers_memory_is_refused():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("表")
    for cell in range(30_000):
        sheet.write(*divmod(cell, 100), LONG)
    book.save(file)
    assert refusal_of(file.getvalue()).key == "file_too_large.unpacked"


def test_a_reader_that_aborts_is_only_a_refusal(tmp_path, monkeypatch):
    (script := tmp_path / "reader.py").write_text("import os; os._exit(134)")
    monkeypatch.setattr(workbook_process, "__file__", str(script))
    assert refusal_of(xlsx([["姓名"]])).key == "damaged_file"


def test_a_long_cell_is_named_and_an_open_quotation_mark_is_still_blamed():
    found = refusal_of(f"id,name,unit\n1,a,b\n2,{'x' * 2**18},c\n".encode())
    assert (found.key, found.place.cell) == ("file_too_large.cell", "3")
    assert refusal_of(b'id,name,unit\n1,"a,b\n' + b"2,c,d\n" * 30_000).key == "damaged_file.quote"


@pytest.mark.parametrize("save", [xlsx, lambda rows: "\n".join(map(",".join, rows)).encode()])
def test_a_file_loses_its_control_characters(save):
    (sheet,) = read_sheets(save([["编号", "姓名", "单位"], ["1", "王\u202e天\x02一", "北京\u200f"]]))
    assert sheet.rows[1] == ["1", "王天一", "北京"]


@pytest.fixture
def staff(world):
    client = Client(raise_request_exception=False, headers={"Accept": "text/html", "Accept-Language": "en"})
    client.force_login(world.admin)
    return client


def test_a_form_loses_its_control_characters(staff):
    staff.post("/desk/register/units/new/", {"name": "海\u202e州\x1b", "kind": "other"})
    assert Unit.objects.last().name == "海州"


def test_a_huge_paste_is_told_its_limit(staff):
    page = staff.post("/desk/register/units/new/", {"name": "x" * 3_000_000})
    assert page.status_code == 413 and "More than 2.5 MB of text" in page.text
    answer = staff.post("/desk/register/units/new/", {"name": "x" * 3_000_000}, headers={"Accept": "*/*"})
    assert "2.5 MB" in answer.json()["refusal"]


def png(side):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize("side", [8000, 40_000])
def test_no_huge_picture_is_kept(side):
    with pytest.raises(RefusalError, match="50"):
        uploads.keep(RegisterImport().file, png(side))


def no_space(*args, **kwargs):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_no_part_of_an_upload(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "home" / "uploads"
    upload = RegisterImport()
    uploads.keep(upload.file, png(7000))
    monkeypatch.setattr("os.fsync", no_space)
    with pytest.raises(OSError, match="No space"):
        uploads.keep(RegisterImport().file, b"another")
    assert [path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()] == [png(7000)]


def database_is_full(*args, **kwargs):
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError from cause


@pytest.mark.parametrize("fail", [no_space, database_is_full])
def test_a_full_disk_is_named_by_pages_and_commands(staff, fail, monkeypatch):
    monkeypatch.setattr("federation.audit.services.save", fail)
    page = staff.post("/desk/register/units/new/", {"name": "海州", "kind": "other"})
    assert page.status_code == 507 and "disk is full" in page.text
    with pytest.raises(CommandError, match=r"disk is full|磁盘已满"):
        call_command("ban", "00004", "--from", "2024-01-01", "--reason", "Fixing")


def test_health_and_the_desk_tell_of_a_full_disk(staff, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    answer = Client().get("/health/")
    assert (answer.status_code, answer.json()["disk"]) == (503, "full")
    assert "disk is full or nearly so" in staff.get("/desk/").text


def test_what_a_killed_restore_unpacked_is_removed(settings, tmp_path):
    settings.DENGJI_HOME = home = tmp_path / "home"
    for folder in ("restoring-x1/uploads", "uploads"):
        (home / folder).mkdir(parents=True)
    restoring.remove_leftovers()
    assert [path.name for path in home.iterdir()] == ["uploads"]
