"""Erasure, as a crawler, a backup and `verify` see it. And the copy that a person can ask for."""

import html
import io
import json
import re
from datetime import UTC, date, datetime, time, timedelta
from urllib.parse import urldefrag, urljoin, urlsplit
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pypdf import PdfReader

from federation.accounts.models import Claim
from federation.accounts.services import tokens
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.tables.reader import read_sheets
from federation.core.tables.writer import write_xlsx
from federation.imports.models import RegisterImport
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.operations import services as operations
from federation.operations.backups import erasures
from federation.privacy import erased_ids
from federation.privacy.mentions import Mentions
from federation.privacy.registry import registered
from federation.privacy.services import erasure
from federation.register.models import Arbiter, Player
from federation.rulebook.models import RulebookVersion
from federation.site.models import Federation
from ratings.imported_lists import services as old_lists
from ratings.national.closing.inputs import awaiting_revision
from ratings.national.lists import downloads
from ratings.national.models import ListEntry, Revision
from ratings.rankings.models import PointsTable
from tests.access import cast
from tests.club import PNG, pool, pupil
from tests.forms import form_on
from tests.importing import old_list_of
from tests.titles.events import correct
from tests.world import load, player, round_robin, run, table, text_of, with_row
from titles.certificates.models import CertificateDesign
from titles.grades.models import PromotionTable
from titles.norms.models import RateTable
from tournaments.competitions.models import PrivacyNotice, SignupRequest
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Identity
from tournaments.events.models import Report
from tournaments.events.queries import approved_report, latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.queries import reports
from tournaments.reports.services import workflow

LINK = re.compile(r'(?:href|hx-get)="([^"]*)"|<loc>(.*?)</loc>')
MAX_ALIKE = 3  # of the pages of one route, since most differ only in whom they are about


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT, settings.DENGJI_HOME = tmp_path / "uploads", tmp_path


@pytest.fixture
def erase(world, django_capture_on_commit_callbacks):
    def erase(record):
        with django_capture_on_commit_callbacks(execute=True):
            erasure.erase(world.admin, record, f"{record.name}本人来函")

    return erase


def words_in(data):
    if data.startswith(b"%PDF-") and len(data) > 100:
        return "".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        return "".join(words_in(archive.read(name)) for name in archive.namelist())
    text = data.decode(errors="ignore")
    return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text) + data.decode("gb18030", "ignore")


def crawl(client, *starts):
    pages, waiting, seen = {}, list(starts), {}
    while waiting:
        url = waiting.pop(0)
        alike = seen.setdefault(re.sub(r"(?<=/players/)(?!00004)\w+|(?<=/register/)(\w+)/\d+|=[^&]*", "", url), set())
        if url in pages or url.startswith(("/language/", "/static/", "/accounts/")) or len(alike) >= MAX_ALIKE:
            continue
        alike.add(url)
        cache.clear()  # the API's rate limit
        response = client.get(url, follow=True)
        assert response.status_code < 500, url
        pages[url] = words_in(response.getvalue())
        for link in LINK.findall(pages[url]) if re.search("html|xml$", response["Content-Type"]) else ():
            target = urlsplit(urldefrag(urljoin(url, html.unescape("".join(link)))).url)
            if target.netloc in ("", "testserver") and "&" not in target.query and "arbiters/" not in target.path:
                waiting.append(target.path + f"?{target.query}" * bool(target.query))
    return pages


def stored(settings):
    """What a backup would hold: every table, and every file."""
    tables = {
        m._meta.label: json.dumps(list(m._base_manager.values()), default=str, ensure_ascii=False)
        for m in apps.get_models()
    }
    return tables | {
        str(path): words_in(path.read_bytes()) for path in settings.DENGJI_HOME.rglob("*") if path.is_file()
    }


def naming(texts, *words):
    return {where for where, text in texts.items() if any(word.lower() in text.lower() for word in words)}


def figures(name):
    return [{**row, "name": ""} for row in table("export_list", name, "--all")]


@pytest.mark.slow
def test_an_erased_player_is_on_no_page_and_in_no_table_or_file(
    world, erase, client, client_of, settings, time_machine
):
    """The cast's player has two names, norms, a title, a certificate, an account, an entry, ladder games and more."""
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    private = "00004,秦朗谦,M,江苏,2001-02-03,秦守拙,13912345678,Chun Long-him"
    load("players", f"id,name,sex,unit,birth_date,guardian,phone,latin_name\n{private}".encode("gb18030"))
    users = cast.people(world)
    User.objects.filter(pk=users["player"].pk).update(username="qinlq", email="qin@example.org")
    tokens.create_token(world.chief, "test")
    keys = cast.objects(world, users)
    # The cast's namesake is another test's concern.
    Player.objects.filter(public_id="N1").update(name="别人", name_key="别人", pinyin_key="bieren")
    AuditEntry._base_manager.filter(subject_type="federation.player", subject_id=keys["namesake"]).delete()
    workbook = RegisterImport(kind="players", filename="秦朗谦的转会表.xlsx", uploaded_by=world.admin)
    uploads.keep(workbook.file, write_xlsx({"表": [("姓名",), ("秦　朗謙",)]}))
    workbook.save()
    old = old_list_of(world.admin, "姓名,等级分\n秦朗谦,2400", date(2020, 1, 1), "M")
    old_lists.publish(world.admin, old)
    downloads.make_files(lambda _percent: None, Revision.objects.get(list_name="2024-07", number=1).pk)
    words = (
        *[
            "秦朗谦",
            "秦朗謙",
            "秦<x-y>",
            "秦&lt;",
            "qinlangqian",
            "2001-02-03",
            "秦守拙",
            "13912345678",
            "Long-him",
            "qinlq",
            "qin@",
        ],
        "Qin Lang",
    )
    assert len(naming(stored(settings), *words)) > 15
    player(4).promotions.update(is_earned=False)  # the cast made it up, as `verify` would say
    before, awaiting = figures("2024-07"), awaiting_revision()

    erase(player(4))

    assert naming(stored(settings), *words) == set()
    assert figures("2024-07") == before and awaiting_revision() == awaiting and run("verify")[1]
    api = "players titles/awards lists/2024-07/entries events/E1 players/00004 lists/imported/2020-01-01/entries"
    starts = [
        "/",
        "/sitemap.xml",
        "/feed.atom",
        "/lists/2024-07.pdf?revision=1",
        f"/titles/certificates/{keys['certificate']}/",
    ]
    public = crawl(client, *starts, *(f"/api/v1/{path}" for path in api.split()))
    desk = crawl(client_of(world.admin), "/desk/", "/players/00004/", f"/desk/register/players/{keys['player']}/")
    assert naming(public, *words) | naming(desk, *words) == set()
    assert {"/lists/2024-07/", "/events/E1/", "/lists/2024-07.pdf?revision=1"} <= naming(public, "已删除")
    assert client.get("/players/00004/").status_code == 404
    assert client.get("/api/v1/players?q=qinlangqian").json()["items"] == []
    assert not User.objects.get(pk=users["player"].pk).is_active


def test_every_model_is_registered_for_erasure():
    """A new model belongs in the `PERSONAL_DATA` of its app, with a line in `erase` if it holds a name."""
    ours = [model._meta.label for model in apps.get_models() if not model.__module__.startswith("django")]
    assert sorted(model._meta.label for app in registered for model in app.models) == sorted(ours)
    for app in registered:
        for model, names in app.not_searched.items():
            assert model in app.models and set(names) <= {field.name for field in model._meta.fields}


def test_a_name_is_erased_from_the_sites_own_texts(world, erase):
    world.approve(world.event())
    world.publish("2024-07")
    for model in (CertificateDesign, PrivacyNotice):
        model.objects.get_or_create(pk=1)
    Job.objects.create(kind="print", key="old", state=Job.State.FAILED)
    texts = [(Federation, "notice"), (Federation, "contact"), (PrivacyNotice, "text"), (CertificateDesign, "wording")]
    texts += [
        (Job, "error"),
        *((model, "reason") for model in (RulebookVersion, PointsTable, PromotionTable, RateTable)),
    ]
    for model, field in texts:
        model.objects.update(**{field: "据秦朗谦的建议"})
    erase(player(4))
    for model, field in texts:
        assert model.objects.values_list(field, flat=True).earliest("pk") == "据已删除的建议", model
    assert run("verify")[1] and not awaiting_revision()


def test_a_name_that_is_written_after_the_search_of_long_tables_is_erased_too(world, erase, monkeypatch):
    world.approve(world.event())
    draft, search = latest_report(world.event(code="E2")), erasure.search_long_tables

    def search_and_be_overtaken(person):
        search(person)
        audit.record(world.admin, "Commented on a report", draft, "据秦朗谦的建议")
        Report.objects.filter(pk=draft.pk).update(review_note="据秦朗谦的建议")

    monkeypatch.setattr(erasure, "search_long_tables", search_and_be_overtaken)
    erase(player(4))
    draft.refresh_from_db()
    assert draft.review_note == audit.history(draft).first().reason == "据已删除的建议"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's file is rewritten.")
def test_a_large_file_is_rewritten_once_the_halls_are_quiet(transactional_db, world, monkeypatch):
    monkeypatch.setattr(erasure, "LARGE_DATABASE_BYTES", 0)
    audit.record(world.admin, audit.TAP, world.host)
    with CaptureQueriesContext(connection) as queries:
        erasure.erase(world.admin, player(4), "本人来函")
        later = Job.objects.get(kind="erasure", state=Job.State.WAITING)
        assert later.pk not in jobs.due() and "VACUUM" not in str(queries.captured_queries)
        monkeypatch.setattr(timezone, "now", lambda: later.available_at)
        jobs.run(later.pk)
    assert "VACUUM" in str(queries.captured_queries) and not Job.objects.filter(kind="erasure", state="waiting")


def test_a_restore_does_not_erase_whoever_a_listed_id_was_wrongly_merged_into(world):
    made_at = timezone.now() - timedelta(days=1)
    Player.objects.filter(public_id="00004").update(merged_into=player(5))
    listed = [erased_ids.ErasedId(erased_ids.installation(), "player", "00004", timezone.now())]
    assert erasures.reapply(listed, made_at).doubtful == ["00004"] and not player(5).is_erased


def test_an_erasure_is_listed_once_the_backup_folder_is_back(transactional_db, world, settings, tmp_path):
    settings.BACKUP_FOLDER = tmp_path / "backups"
    settings.BACKUP_FOLDER.touch()
    erasure.erase(world.admin, player(4), "本人来函")
    job = Job.objects.get(kind="erasure")
    assert player(4).is_erased and job.state == Job.State.WAITING and job.error
    settings.BACKUP_FOLDER.unlink()
    operations.retry(world.admin, job)
    jobs.run(job.pk)
    assert [row.id for row in erased_ids.read(settings.BACKUP_FOLDER)] == ["00004"]
    assert Job.objects.get(kind="erasure").state == Job.State.DONE


def test_lists_and_reports_go_on_after_an_erasure(world, erase):
    event = world.event()
    world.approve(event)
    world.publish("2024-07")
    erase(player(2))
    workflow.start_correction(world.chief, event, "补记")
    report = latest_report(event)
    assert [finding.code for finding in assess(report).findings if finding.severity == "error"] == []
    world.approve(event, round_robin(range(1, 5), lambda red, black: Result.DRAW))
    world.publish("2024-07")
    world.publish("2025-01")
    assert "已删除" in [row["name"] for row in table("export_list", "2024-07")]
    assert "00002" not in [row["id"] for row in table("export_list", "2025-01", "--all")] and run("verify")[1]
    with pytest.raises(RefusalError, match="erased on request"):
        load("players", "id,name,sex,unit\n00002,邵岱帆,M,上海")
    with pytest.raises(RefusalError, match="erased on request"):
        erase(player(2))


def test_a_list_whose_inputs_changed_to_no_effect_awaits_no_revision(world, erase):
    event = world.event()
    world.approve(event)
    world.publish("2024-07")
    correct(world, event, with_row(round_robin(range(1, 5)), 2, note="迟到"))
    run("close_period", "2024-07")
    assert Revision.objects.get(list_name="2024-07").equivalent_inputs
    erase(player(2))
    assert awaiting_revision() == []


def test_an_erasure_does_not_checksum_an_altered_list(world, erase):
    ListEntry.objects.filter(public_id="00001").update(rating=2700)
    erase(player(2))
    assert not run("verify")[1]


def test_namesakes_and_longer_names_keep_theirs(world, erase, client):
    load("players", "id,name,sex,unit,rating\n00017,邵岱帆,M,湖北,2400\n00018,邵岱帆舟,M,四川,2400", "2024-01")
    theirs, both = world.event(code="THEIRS"), world.event(date(2024, 4, 10), code="BOTH", name="邵岱帆杯")
    workflow.add_comment(world.chief, world.approve(theirs, round_robin([1, 3, 4, 17])), None, "邵岱帆迟到")
    workflow.add_comment(world.chief, world.approve(both, round_robin([1, 2, 17, 18])), None, "邵岱帆与邵岱帆舟同车")
    fresh = with_row(
        round_robin([1, 3, 4, 5]), 4, name="邵岱帆", id="", unit="四川", identity=Identity.NEWCOMER, sex="M"
    )
    draft = world.fill(world.event(date(2024, 5, 10)), fresh)
    erase(player(2))

    assert [row.name for row in approved_report(both).draft.rows] == ["温柏川", "已删除", "邵岱帆", "邵岱帆舟"]
    assert [reports.comments_on(each).get().text for each in (theirs, both)] == ["邵岱帆迟到", "已删除与邵岱帆舟同车"]
    assert latest_report(draft.event).draft.rows[3].name == player(17).name == "邵岱帆"
    assert AuditEntry.objects.filter(subject_id=player(17).pk, subject="邵岱帆").exists()
    assert "邵岱帆杯" in client.get("/events/BOTH/").text and run("verify")[1]


def test_a_family_keeps_its_account_for_the_other_child(club, erase, client_of, settings):
    parent = club.account("A")
    Claim.objects.create(user=parent, player=pupil("B"), state=Claim.State.CONFIRMED)
    sign_up = SignupRequest(
        user=parent, player=pupil("A"), name="安小满", sex="F", unit=pupil("A").unit, guardian="安大山"
    )
    sign_up.content_type, sign_up.birth_date = "image/png", pupil("A").birth_date
    uploads.keep(sign_up.file, PNG)
    sign_up.save()
    club.hold("E1", "A>B C>A")
    own, url, ratings = client_of(parent), f"/desk/data/players/{pupil('A').pk}/", pool()
    assert url in own.get("/players/PA/").text and client_of(club.organiser).get(f"{url}download/").status_code == 403
    archive = ZipFile(io.BytesIO(own.get(f"{url}download/").getvalue()))
    assert archive.read("1-certificate.png") == PNG
    sheets = {sheet.name: str(sheet.rows) for sheet in read_sheets(archive.read("PA.xlsx"))}
    assert "2014-03-09" in sheets["Register"] and "棋社赛E1" in sheets["Events"] and "安大山" in str(sheets)
    assert "白思远" not in str(sheets)

    with pytest.raises(PermissionDenied):
        erasure.erase(club.officer, pupil("A"), "家长要求")
    form = form_on(client_of(club.world.admin), f"{url}erase/")
    assert "Nothing was erased" in text_of(form.post(reason="家长要求", typed_id="PB"))
    erase(pupil("A"))
    assert naming(stored(settings), "安小满", "安大山", "2014-03-09", "image/png", "PNG\r\n") == set()
    assert "白思远" in text_of(own.get("/desk/", follow=True)) and own.get(url).status_code == 403
    assert pool() == ratings and run("verify")[1]


def test_an_arbiter_is_erased_too(world, erase, client, settings):
    world.approve(world.event(code="E1"))
    assert "卫明钧" in client.get("/events/E1/").text
    erase(Arbiter.objects.get(public_id="A2"))
    assert naming(stored(settings), "卫明钧", "deputy") == set() and run("verify")[1]


def test_the_command_wants_the_name_too(world):
    assert not run("erase_player", "00002", "--name", "温柏川", "--reason", "来函")[1]
    assert run("erase_player", "00002", "--name", "邵岱帆", "--reason", "来函")[1] and player(2).is_erased


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "big5", "utf-16"])
def test_a_name_is_found_in_a_file_of_any_encoding(encoding):
    mentions = Mentions(["许银川", "Ran Ge"], ["许银川杯"])
    assert mentions.are_in_file("名次,姓名\n1,許　銀川".encode(encoding))
    assert not mentions.are_in_file("許銀川杯, range".encode(encoding))
