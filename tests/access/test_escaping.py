"""Users' text in files and mail. test_routes.py looks for it in every page, feed and SVG."""

import csv
import io
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from federation.jobs import notices
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.site.models import Federation
from tests.titles.events import MEN, draft_application, title_event
from tests.world import load, player, round_robin
from titles.norms.models import Norm
from tournaments.reports.services import drafts

FORMULA, TYPST = "=1+1", "#panic()*a*"


def test_no_spreadsheet_holds_a_formula(world, client_of):
    load("players", f"id,name,sex,unit\n00001,{FORMULA},M,北京")  # a new name and a new unit at once are another person
    load("players", f"id,name,sex,unit,rating\n00001,{FORMULA},M,@队,2510", "2024-01")
    load("arbiters", f"id,name,grade,valid_until\nA3,{FORMULA},first,2099-12-31")
    world.approve(event := world.event(name=FORMULA))
    world.publish("2024-07")
    client = client_of(world.admin)
    tables = ("/lists/2024-07", "/desk/register/players", "/desk/register/arbiters")
    for name in tables:
        rows = csv.reader(io.StringIO(client.get(f"{name}.csv").getvalue().decode("utf-8-sig")))
        texts = {cell for row in rows for cell in row}
        assert f"'{FORMULA}" in texts and not texts & {FORMULA, "@队"}, name
    for name in (*tables, f"{event.desk_url}versions/1/report"):
        book = load_workbook(io.BytesIO(client.get(f"{name}.xlsx").getvalue()))
        assert {cell.data_type for sheet in book for row in sheet for cell in row if cell.value == FORMULA} == {"s"}


@pytest.mark.slow
def test_a_pdf_prints_typst_markup_as_it_was_typed(world, client_of):
    load("players", f"id,name,sex,unit\n00004,{TYPST},M,江苏")
    world.approve(event := title_event(world), round_robin(MEN))
    world.publish("2024-07")
    client, application = client_of(world.admin), draft_application(world.host_officer, 4)
    for response in (
        client.get("/lists/2024-07.pdf"),
        client.get(f"{event.desk_url}versions/1/report.pdf"),
        client.post(f"/desk/titles/certificates/norm/{Norm.objects.get(player=player(4)).pk}/"),
        client_of(world.host_officer).get(f"{application.get_absolute_url()}form.pdf"),
    ):
        pages = PdfReader(io.BytesIO(response.getvalue())).pages
        assert TYPST in "".join("".join(page.extract_text() for page in pages).split())


@pytest.mark.parametrize("name", ['成绩"; a=b.csv', 'a"; b=c.html', "a\r\nSet-Cookie: b.csv", "../../a.csv"])
def test_a_files_name_is_neither_a_path_nor_a_header(world, client_of, name):
    upload = drafts.receive_upload(world.chief, event := world.event(), name, b"<x-y>")
    assert upload.file.name.rpartition("/")[2].replace("_", "").isalnum()
    response = client_of(world.chief).get(f"{event.desk_url}uploads/{upload.pk}/original/")
    (header := EmailMessage())["Content-Disposition"] = response["Content-Disposition"]
    assert (header.get_content_disposition(), header.get_filename()) == ("attachment", name.removeprefix("../../"))
    assert (response["X-Content-Type-Options"], response.getvalue()) == ("nosniff", b"<x-y>")


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\x85", "\u2028"])
def test_a_name_adds_no_header_to_a_mail(world, settings, mailoutbox, line_break):
    settings.MAIL_IS_SET_UP = True
    Job.objects.all().delete()
    Federation.objects.update(name=f"协会{line_break}Cc: a@example.org")
    notices.notify(
        [world.chief], "%(event)s is approved to be held.", "/desk/", event=f"%s{line_break}Bcc: b@example.org"
    )
    jobs.run(*jobs.due())
    sent = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    assert (sent["To"], sent["Cc"], sent["Bcc"], sent.get_content_type()) == (
        "chief@example.org",
        None,
        None,
        "text/plain",
    )
    assert sent["Subject"].endswith("%s Bcc: b@example.org is approved to be held.")
