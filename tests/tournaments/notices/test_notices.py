import io

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from federation.jobs import services as jobs
from federation.register.models import Arbiter
from tests.forms import form_on
from tests.hall import coach_of, new_club
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Section
from tournaments.hall.services.appointments import appoint
from tournaments.notices.models import PublishedNotice


@pytest.fixture
def sections(club):
    return club.announce(*[(None, "grandmaster")] * 2)


@pytest.fixture
def coaches(world, sections):
    found = [coach_of(world, new_club(world, name), f"coach{n}") for n, name in enumerate(("甲棋社", "乙棋社"))]
    for coach, section, name in zip(found, sections, ("林小满", "何小禾"), strict=True):
        enter_squad(coach, section.competition, f"姓名,性别,组别\n{name},女,{section.name}")
    return found


def write(client, sections, **fields):
    url = reverse("write_notice", args=[sections[0].competition_id])
    assert form_on(client, url).post(**{"title": "改期", "text": "改到<b>下午</b>", **fields}).status_code == 302
    return PublishedNotice.objects.first()


def test_the_federations_notice_is_public_with_its_attachments_until_it_is_withdrawn(world, client, client_of):
    staff, files = client_of(world.admin), [SimpleUploadedFile(name, b"<script>") for name in ("报名表.html", "b.txt")]
    form_on(staff, reverse("write_notice")).post(title="年度注册", text="正文", added=files)
    notice = PublishedNotice.objects.get()
    attachment = reverse("notice_file", args=[notice.pk, notice.files.first().pk])
    pages = ("/", "/notices/", "/feed.atom", notice.get_absolute_url())
    assert all("年度注册" in client.get(each).text for each in pages) and notice.files.count() == 2
    assert client.get(attachment)["Content-Type"] == "application/octet-stream"
    staff.post(reverse("withdraw_notice", args=[notice.pk]))
    assert not any("年度注册" in client.get(each).text for each in pages) and client.get(attachment).status_code == 404
    staff.post(reverse("withdraw_notice", args=[notice.pk]), {"restore": ""})
    assert client.get(attachment).getvalue() == b"<script>"


def test_a_supplement_is_on_the_competitions_page_and_everyone_entered_is_told(
    club, sections, coaches, client, client_of
):
    write(client_of(club.organiser), sections, audience="public")
    assert "Supplements 改期" in text_of(client.get(sections[0].competition.get_absolute_url()))
    assert "少儿赛 改期" in client.get("/feed.atom").text
    assert [str(each.notices.first()) for each in coaches] == ["少儿赛: 改期"] * 2


def test_a_message_to_a_section_reaches_only_it_and_is_mailed(club, sections, coaches, client, client_of, settings):
    settings.MAIL_IS_SET_UP, (told, other) = True, coaches
    type(told).objects.filter(pk=told.pk).update(email="coach@example.org")
    notice = write(client_of(club.organiser), sections, section=sections[0].pk)
    for job in jobs.due():
        jobs.run(job)
    assert [(each.to, "改到<b>下午</b>" in each.body) for each in mail.outbox] == [(["coach@example.org"], True)]
    assert "改到&lt;b&gt;下午" in client_of(told).get("/desk/").text and not other.notices.exists()
    for url in (notice.get_absolute_url(), reverse("share_notice", args=[notice.pk])):
        assert [each.get(url).status_code for each in (client_of(told), client_of(other), client)] == [200, 403, 302]
    assert "改期" not in client.get("/feed.atom").text + client.get(sections[0].competition.get_absolute_url()).text


def test_a_message_sent_by_mistake_is_put_right_or_taken_back(club, sections, coaches, client_of, settings):
    settings.MAIL_IS_SET_UP, desk = True, client_of(club.organiser)
    type(coaches[0]).objects.update(email="someone@example.org")
    notice = write(desk, sections)
    form_on(desk, reverse("change_notice", args=[notice.pk])).post(title="不改期")
    assert [str(each) for each in coaches[0].notices.all()] == ["少儿赛: 不改期"]
    desk.post(reverse("withdraw_notice", args=[notice.pk]))
    for job in jobs.due():
        jobs.run(job)
    assert not coaches[0].notices.exists() and not mail.outbox and not jobs.due()


def test_a_competition_has_a_poster_and_a_text(sections, client, settings):
    settings.ALLOWED_HOSTS, url = ["*"], reverse("share_competition", args=[sections[0].competition_id])
    text = client.get(url, HTTP_HOST="192.168.1.5").context["text"]
    assert "【少儿赛】" in text and "Sections: 第1组, 第2组" in text
    assert text.endswith(sections[0].competition.get_absolute_url())
    picture = Image.open(io.BytesIO(client.get(f"{url}poster.png", HTTP_HOST="192.168.1.5").content))
    assert (picture.format, picture.width) == ("PNG", 1080)


def test_only_those_who_owe_are_reminded_and_only_by_the_organiser(club, world, sections, client_of):
    Section.objects.filter(pk=sections[0].pk).update(fee=10_000)
    owing, free = (coach_of(world, new_club(world, name), f"coach{n}") for n, name in enumerate(("甲棋社", "乙棋社")))
    for coach, line in ((owing, "林小满,女,第1组"), (free, "何小禾,男,第2组")):
        enter_squad(coach, sections[0].competition, f"姓名,性别,组别\n{line}")
    notice = write(client_of(club.organiser), sections, audience="unpaid")
    assert list(notice.recipients.all()) == [owing]
    appoint(club.organiser, notice.competition, [Arbiter.objects.get(user=world.chief)], "chief", sections)
    assert [client_of(each).get(notice.get_absolute_url()).status_code for each in (world.chief, free)] == [403, 403]
