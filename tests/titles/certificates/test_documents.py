import io
from datetime import date

import pytest
from django.urls import reverse
from pypdf import PdfReader

from federation.register.models import Player, Title
from federation.register.services import titles
from federation.site.public_url.services import set_public_url
from tests.titles.events import draft_application, title_event, two_events
from tests.world import player
from titles.certificates.models import Certificate
from titles.norms.models import Announcement, Norm


def text_of(response):
    """Without spaces, which a PDF doesn't keep faithfully."""
    return "".join("".join(page.extract_text() for page in PdfReader(io.BytesIO(response.getvalue())).pages).split())


@pytest.fixture
def award(world):
    return titles.award_title(world.admin, player(4), Title.objects.get(code="master"), date(2024, 4, 1), "norms")


def test_a_title_certificate_keeps_its_number_and_says_when_it_is_revoked(world, award, client, client_of):
    set_public_url(world.admin, "https://ratings.example.org")
    unit, url = client_of(world.host_officer), reverse("issue_certificate", args=["title", award.pk])
    Player.objects.filter(pk=award.player_id).update(name="喆#[*玥*]")
    text = text_of(unit.post(url))
    for part in ("喆#[*玥*]", "大师Master", "等级称号证书", "2024-04-01", "/titles/certificates/T2024-00001/"):
        assert part in text
    unit.post(url)
    assert Certificate.objects.count() == 1
    assert "genuine" in client.get("/titles/certificates/", {"q": " t2024-00001"}, follow=True).text
    assert client.get("/titles/certificates/T2024-00002/").status_code == 404
    assert "00004" in client.get("/titles/").text

    titles.revoke_title(world.title_officer, award, "A private matter")
    page = client.get("/titles/certificates/T2024-00001/").text
    assert "revoked on 2024-05-01" in page and "private matter" not in page
    assert "00004" not in client.get("/titles/").text
    assert "no longer stands" in unit.post(url, follow=True).text


@pytest.mark.slow
@pytest.mark.parametrize("character", ["\U0003fffd", "\ue000"])
def test_a_character_that_no_font_has_is_printed_as_its_code(world, award, client_of, character):
    Player.objects.filter(pk=award.player_id).update(name=f"秦{character}")
    certificate = client_of(world.host_officer).post(reverse("issue_certificate", args=["title", award.pk]))
    assert f"秦〓[U+{ord(character):04X}]" in text_of(certificate)


@pytest.mark.slow
def test_the_norm_certificate_and_the_application_form(world, client_of):
    two_events(world)
    unit, norm = client_of(world.host_officer), Norm.objects.filter(player=player(4)).first()
    text = text_of(unit.post(reverse("issue_certificate", args=["norm", norm.pk])))
    assert all(part in text for part in ("N2024-00001", "CertificateofNorm", "春季赛", "5½", "Ra2455"))
    text = text_of(unit.get(reverse("print_application", args=[draft_application(world.host_officer, 4).pk])))
    assert all(part in text for part in ("秦朗谦", "夏季赛", "共22局", "Gamesinthosenorms:22"))


@pytest.mark.slow
def test_an_announcement_is_previewed_then_public_and_printable(world, client, client_of):
    event = title_event(world, date(2024, 5, 20), announced_on=None)
    chief, url = client_of(world.chief), reverse("announce", args=[event.pk])
    entries = "\n".join([*(f"{number:05}" for number in range(1, 12)), "新棋手 北京 女"])
    assert "Ra 2447" in chief.post(url, {"entries": entries, "announce": ""}).text
    assert not Announcement.objects.exists()
    chief.post(url, {"entries": entries, "shown": entries, "announce": "", "announced_on": "2020-01-01"})
    announcement = Announcement.objects.get()
    page = client.get(announcement.get_absolute_url()).text
    assert "2024-05-01" in page and "Ra 2447" in page and "Ra 2430" in page
    text = text_of(client.get(reverse("print_announcement", args=[announcement.pk])))
    assert all(part in text for part in ("2024-05-01", "2447", "新棋手", "Womanmaster"))
    assert client_of(world.other_arbiter).get(url).status_code == 403
