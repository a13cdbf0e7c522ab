"""Certificates, near misses and decisions say what is so, and a draft loses nobody's typing."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse

from federation.rulebook.rules import Rulebook
from tests.forms import form_on
from tests.titles.events import account_of, draft_application, sent_application, two_events
from tests.world import player, text_of
from titles.applications.models import Application
from titles.applications.services import applications
from titles.certificates import services as certificates
from titles.norms.models import Norm, RateTable
from titles.rules.norms import Showing, measure
from titles.rules.standards import Member, standard_of


@pytest.fixture
def norms(world):
    two_events(world)
    return list(Norm.objects.filter(player=player(4)))


def test_an_expired_norms_certificate_says_so(world, norms, client, on):
    certificate = certificates.issue(world.admin, norms[0])
    on("2028-03-10")
    assert "genuine and stands" in text_of(client.get(certificate.get_absolute_url()))
    on("2028-03-11")
    page = text_of(client.get(certificate.get_absolute_url()))
    assert "its norm expired after 2028-03-10" in page and "stands" not in page
    assert "Expired after 2028-03-10" in text_of(client.get(norms[0].attempt.get_absolute_url()))


@pytest.mark.parametrize(("games", "score", "says"), [(6, 12, True), (7, 6, False)])
def test_a_near_miss_says_when_the_games_were_too_few(db, games, score, says):
    standard = standard_of([Member(2455, False)], "master", RateTable.in_force().rates, Rulebook())
    found = measure(Showing(0, "master", games, score), standard, Rulebook())
    assert found.is_near_miss
    assert ("too few games: a norm needs 7" in render_to_string("titles/norms/result.html", {"measure": found})) is says


@pytest.mark.parametrize(
    ("decision", "says"),
    [("returned", "returned for changes: 1"), ("refused", "refused: 1"), ("on-notice", "notice: 1")],
)
def test_a_decision_is_confirmed_in_its_own_words(world, norms, client_of, decision, says):
    sent = sent_application(world.host_officer, 4)
    form = {"chosen": f"{sent.pk}:{sent.moves}", "decision": decision, "reason": "缺材料"}
    assert says in text_of(client_of(world.title_officer).post("/desk/titles/", form, follow=True))


def test_a_draft_opened_earlier_keeps_a_colleagues_edit(world, norms, client_of):
    draft = draft_application(world.host_officer, 4)
    units, own = (form_on(client_of(u), draft.get_absolute_url()) for u in (world.host_officer, account_of(world, 4)))
    units.post(contact="139 0000", norms=[norms[1].pk])
    own.post(statement="本人申请")
    draft.refresh_from_db()
    assert (draft.contact, draft.statement, list(draft.norms.all())) == ("139 0000", "本人申请", norms[1:])
    assert "Someone else has changed this" in text_of(units.post(statement="单位申请"))


def test_two_who_begin_the_same_application_lose_nothing(world, norms, client_of):
    path = reverse("apply_for_title", args=["00004", "master"])
    units, own = (form_on(client_of(user), path) for user in (world.host_officer, account_of(world, 4)))
    units.post(contact="139 0000")
    own.post(statement="本人申请")
    assert Application.objects.values_list("contact", "statement").get() == ("139 0000", "本人申请")


def test_typing_is_handed_back_when_a_colleague_has_sent_the_draft(world, norms, client_of):
    draft = draft_application(world.host_officer, 4)
    form = form_on(client_of(world.host_officer), draft.get_absolute_url())
    applications.submit(world.host_officer, draft)
    assert "was not saved:补充说明" in text_of(form.post(statement="补充说明"))


def test_removing_an_attachment_keeps_the_typing(world, norms, client_of):
    draft, unit = draft_application(world.host_officer, 4), client_of(world.host_officer)
    form_on(unit, draft.get_absolute_url()).post(attachment=SimpleUploadedFile("a.pdf", b"%PDF-1.7"))
    form = form_on(unit, draft.get_absolute_url())
    form.post(statement="补充说明", remove=form.node.css_first("button[name=remove]").attributes["value"])
    draft.refresh_from_db()
    assert (draft.statement, draft.attachments.count(), draft.norms.count()) == ("补充说明", 0, 2)
