"""What QR codes, mail and shared links lead to. No test here connects to any of these hosts."""

import io
import re
from datetime import date

import pytest
import typst
import zxingcpp
from django.test import Client
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from federation.jobs.printing import as_pdf
from federation.register.models import Title
from federation.register.services import titles
from federation.site import mail
from federation.site.models import Federation
from federation.site.public_url.queries import served_url_file
from tests.hall import hall_of
from tests.processes.installation import Installation
from tests.world import player, run
from titles.certificates import grade_design

QR_CODE = re.compile(r'\.svg"\s+alt')

PAGE, PUBLIC, LAN = "/desk/public-url/", "https://ratings.example.org", "http://192.168.1.20:8000"
THIS_COMPUTER = {"host": "127.0.0.1:8000"}


@pytest.fixture(autouse=True)
def own_settings(settings, tmp_path):
    settings.DENGJI_HOME, settings.ALLOWED_HOSTS = tmp_path, ["testserver", "127.0.0.1", "192.168.1.20"]


@pytest.fixture
def set_url(world, client_of):
    return lambda url: client_of(world.admin).post(PAGE, {"public_url": url}, follow=True)


@pytest.fixture
def scan(tmp_path):
    def scan(data, kind="pdf"):
        (tmp_path / f"code.{kind}").write_bytes(data)
        (source := tmp_path / "scan.typ").write_text(f'#image("code.{kind}", width: 100%)')
        picture = Image.open(io.BytesIO(typst.compile(str(source), format="png", ppi=250)))
        return [code.text for code in zxingcpp.read_barcodes(picture)]

    return scan


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Ratings.Example.org/", PUBLIC),
        ("http://ratings.example.org:8080", "http://ratings.example.org:8080"),
        ("https://象棋.example.org", "https://xn--31v127e.example.org"),
        ("", ""),
    ],
)
def test_the_administrator_sets_and_clears_the_url(set_url, typed, stored):
    set_url("https://old.example.org")
    assert "Saved." in set_url(typed).text
    assert Federation.objects.get().public_url == stored


def test_a_url_that_strangers_cannot_open_is_refused(set_url):
    for url in ("http://127.0.0.1:8000", "localhost", LAN, "http://[fd00::1]", "office.local", "http://100.64.0.1"):
        assert "only on this computer or its network" in set_url(url).text, url
    for url in (f"{PUBLIC}/lists/", f"{PUBLIC}?a", f"{PUBLIC}:99999", "ftp://example.org", "https://a:b@example.org"):
        assert "only the start" in set_url(url).text, url
    assert Federation.objects.get().public_url == ""


def test_a_public_url_in_the_environment_wins(set_url, settings):
    set_url("https://old.example.org")
    settings.SITE_URL = PUBLIC
    assert "can only be changed there" in set_url("https://new.example.org").text
    assert run("recover_account", "chief")[0].startswith(f"{PUBLIC}/")


def test_the_site_answers_at_its_public_url_with_secure_cookies(set_url):
    def visit(host):
        return Client().get(reverse("login"), headers={"host": host, "x-forwarded-proto": "https"})

    assert visit("ratings.example.org").status_code == 400
    set_url(PUBLIC)
    assert visit("other.example.org").status_code == 400
    assert visit("ratings.example.org").cookies["csrftoken"]["secure"]


@pytest.mark.slow
def test_a_certificate_has_a_qr_code_only_for_a_public_url(world, client_of, set_url, settings, scan):
    award = titles.award_title(world.admin, player(4), Title.objects.get(code="master"), date(2024, 4, 1), "norms")

    def title_certificate():
        return client_of(world.host_officer).post(reverse("issue_certificate", args=["title", award.pk])).getvalue()

    def grade_certificate():
        design = grade_design.design_in_force()
        page = grade_design.page(design, "G2024-1", "秦朗谦", "一级棋士", "春季赛", date(2024, 4, 1))
        return as_pdf(grade_design.document(design, [page], text_only=False))

    for settings.SITE_URL in ("http://127.0.0.1:8000", LAN):
        text = PdfReader(io.BytesIO(printed := title_certificate())).pages[0].extract_text()
        assert re.search(r"T\d{4}-00001", text) and "http" not in text and "扫码" not in text
        assert scan(printed) == scan(grade_certificate()) == []
    set_url(PUBLIC)
    assert scan(title_certificate()) == [PUBLIC + award.certificates.get().get_absolute_url()]
    assert scan(grade_certificate()) == [f"{PUBLIC}/titles/certificates/G2024-1/"]


@pytest.mark.slow
def test_a_halls_codes_lead_where_a_phone_can_go(club, client_of, set_url, scan):
    competition, night, desk = hall_of(club).draw().section.competition_id, club.night(), client_of(club.organiser)
    poster = f"/desk/open/{competition}/print/poster.pdf"
    screens = (f"/live/{competition}/wall/", f"{night.get_absolute_url()}wall/", night.desk_url)

    def codes(headers):
        pictures = (reverse("live_qr", args=[competition]), reverse("room_qr", args=[night.code]))
        assert all(QR_CODE.search(desk.get(path, headers=headers).text) for path in screens)
        found = scan(desk.get(poster, headers=headers).getvalue())
        return found + [code for path in pictures for code in scan(desk.get(path, headers=headers).content, "svg")]

    def leading_to(base):
        return [f"{base}/competitions/{competition}/"] * 2 + [base + night.get_absolute_url()]

    for path in (poster, *screens):
        page = desk.get(path, headers=THIS_COMPUTER, follow=True).text
        assert "dengji serve --host" in page and not QR_CODE.search(page)
    assert codes({"host": "192.168.1.20:8000"}) == leading_to(LAN)
    served_url_file().write_text(LAN)
    assert codes(THIS_COMPUTER) == leading_to(LAN)
    set_url(PUBLIC)
    assert codes(THIS_COMPUTER) == leading_to(PUBLIC)


def test_mail_commands_and_shared_links_use_the_public_url(world, client_of, set_url, settings, mailoutbox):
    set_url(PUBLIC)
    settings.MAIL_IS_SET_UP = True
    mail.send("chief@example.org", "通知", "/desk/")
    assert f"{PUBLIC}/desk/" in mailoutbox[0].body
    assert run("recover_account", "chief")[0].startswith(f"{PUBLIC}/accounts/")
    invitation = {"name": "新同事", "kind": "administrator"}
    assert f"{PUBLIC}/" in client_of(world.admin).post(reverse("invite"), invitation, follow=True).text


@pytest.mark.slow
def test_a_command_links_to_the_port_that_serve_took(tmp_path):
    (site := Installation(tmp_path)).migrate()
    with site.serve() as (address, _printed):
        assert site.output("invite_administrator").startswith(f"{address}/")
