from concurrent.futures import ThreadPoolExecutor
from datetime import date
from importlib import import_module
from threading import Barrier

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from federation.accounts.models import Claim
from federation.accounts.services import accounts
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty, withdraw_title
from federation.register.models import Award, Player, Title
from federation.register.services import titles
from federation.site.permissions import RoleKind
from tests.forms import form_on
from tests.pictures import is_clean_and_upright, photo
from tests.titles.events import account_of, correct, draft_application, messages_of, sent_application, two_events
from tests.world import PASSWORD, player, round_robin, run
from titles.applications.models import Application, Attachment
from titles.applications.services import applications, decisions
from titles.norms.models import Norm
from tournaments.competitions.models import SignupRequest
from tournaments.families.services import signups

APPLY = "/desk/titles/apply/00004/master/"
PDF = b"%PDF-1.7 a scan"


@pytest.fixture
def events(world):
    return two_events(world)


def masters():
    return Award.objects.filter(title__code="master")


def state_of(application):
    return Application.objects.get(pk=application.pk).state


@pytest.mark.slow
def test_the_form_is_filled_in_and_one_that_cannot_succeed_is_not_sent(world, events, client_of):
    unit, norms = client_of(world.host_officer), list(Norm.objects.filter(player=player(4)))
    assert unit.get(APPLY).context["chosen"] == norms
    live = unit.post(APPLY, {"norms": [norms[0].pk]}, headers={"HX-Request": "true"}).text
    assert "Games in those norms: 11" in live and "disabled" in live and not Application.objects.exists()
    page = unit.post(APPLY, {"norms": [norms[0].pk], "statement": "<b>kept</b>", "send": ""}, follow=True).text
    application = Application.objects.get()
    assert "at least 2 are needed" in page and "&lt;b&gt;kept" in page and application.state == "draft"
    unit.post(application.get_absolute_url(), {"norms": [norm.pk for norm in norms], "send": ""})
    assert state_of(application) == "submitted"
    assert messages_of(world.title_officer) == ["The title Master for 秦朗谦 awaits a decision."]


def test_norms_are_judged_on_the_day_of_the_application(world, events, on):
    on("2028-03-10")
    application = sent_application(world.host_officer, 4)
    on("2028-03-11")
    with pytest.raises(RefusalError, match="can't succeed"):
        sent_application(world.operator, 5)
    decisions.decide(world.title_officer, application, "returned", "Add the stamp")
    applications.submit(world.host_officer, application)
    with pytest.raises(RefusalError, match="changed while"):
        decisions.decide(world.title_officer, application, "approved", seen=1)
    decisions.decide(world.title_officer, application, "approved")
    assert list(masters().values_list("awarded_on", "basis")) == [(date(2028, 3, 11), "norms")]


@pytest.mark.slow
def test_only_the_player_the_unit_and_title_officers_reach_the_papers(world, events, client, client_of):
    Player.objects.update(birth_date=date(1999, 8, 7))
    application = draft_application(world.host_officer, 4)
    applications.save_draft(world.host_officer, application, list(application.norms.all()), files=[("a.pdf", PDF)])
    own, pretender = account_of(world, 4), world.user("pretender")
    ask_for(pretender, 4)
    urls = [application.get_absolute_url(), reverse("attachment", args=[Attachment.objects.get().pk])]
    assert client_of(world.title_officer).get(urls[0]).status_code == 404  # a draft is the applicant's own
    applications.submit(own, application)
    for user in (own, world.host_officer, world.title_officer):
        assert "1999-08-07" in client_of(user).get(urls[0]).text
        assert client_of(user).get(urls[1]).getvalue() == PDF
    other_unit = world.user("beijing", RoleKind.UNIT_OFFICER, player(1).unit)
    certificate = reverse("issue_certificate", args=["norm", application.norms.first().pk])
    for user in (pretender, other_unit, account_of(world, 8), world.chief, world.rating_officer):
        outsider = client_of(user)
        assert {outsider.get(url).status_code for url in (*urls, urls[0] + "form.pdf")} == {404}
        assert outsider.post(urls[0] + "withdraw/").status_code == 404
        assert {outsider.post(url).status_code for url in (APPLY, certificate, "/desk/titles/")} == {403}
        assert not outsider.get("/desk/titles/applications/").context["page"].items
    decisions.decide(world.title_officer, application, "on-notice")
    for path in ("/titles/notices/", "/players/00004/", "/players/00004/claim/"):
        page = client.get(path).text
        assert "秦朗谦" in page and "1999" not in page and "a.pdf" not in page


def test_another_players_norm_cannot_be_used(world, events):
    theirs = list(Norm.objects.filter(player=player(1)))
    with pytest.raises(PermissionDenied):
        applications.save_draft(world.host_officer, Application(player=player(4), title=theirs[0].title), theirs)


@pytest.mark.slow
def test_attachments_are_limited(world, events, client_of):
    unit, url = client_of(world.host_officer), draft_application(world.host_officer, 4).get_absolute_url()

    def attach(name, data):
        return unit.post(url, {"attachment": SimpleUploadedFile(name, data)}, follow=True).text

    assert "is not a PDF" in attach("a.pdf", b"<html>") and "is not a PDF" in attach("a.html", PDF)
    assert "over the limit of 5 MB" in attach("a.pdf", PDF.ljust(5 * 2**20 + 1))
    assert "Saved." in attach("a.PDF", PDF.ljust(5 * 2**20))
    assert ["Saved." in attach("b.png", photo("PNG")) for _ in range(5)] == [True] * 4 + [False]
    unit.post(reverse("remove_attachment", args=[Attachment.objects.first().pk]))
    assert Attachment.objects.count() == 4


@pytest.mark.slow
def test_an_attached_photo_loses_its_metadata_and_so_does_a_stored_one(world, events, client_of):
    application = draft_application(world.host_officer, 4)
    stored = Attachment(application=application, filename="a.jpg")
    uploads.keep(stored.file, photo())
    stored.save()
    import_module("titles.migrations.0009_photos_without_metadata").clean_photos(apps, None)
    client_of(world.host_officer).post(
        application.get_absolute_url(), {"attachment": SimpleUploadedFile("b.jpg", photo())}
    )
    assert [is_clean_and_upright(uploads.content(each.file)) for each in Attachment.objects.all()] == [True, True]


@pytest.mark.slow
def test_a_batch_passes_over_the_officers_own_unit_and_a_double_click_awards_once(world, events, client_of):
    accounts.grant_role(world.admin, world.title_officer, RoleKind.UNIT_OFFICER, world.host)
    officer = User.objects.get(pk=world.title_officer.pk)
    account_of(world, 2, officer)
    sent = [sent_application(world.operator, number) for number in (1, 2, 3, 4, 6)]
    data = {"chosen": [f"{each.pk}:{each.moves}" for each in sent], "decision": "approved"}
    page = client_of(officer).post("/desk/titles/", data, follow=True).text
    assert "Titles awarded: 2." in page
    assert [state_of(each) for each in sent] == ["approved", "submitted", "approved", "submitted", "submitted"]
    assert "Nothing was decided" in client_of(officer).post("/desk/titles/", data).text
    with pytest.raises(RefusalError, match="Nobody decides their own"):
        titles.award_title(officer, player(4), sent[0].title, date(2024, 5, 1), "norms")
    assert masters().count() == 2


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_two_officers_at_once_award_one_title(world, events):
    key, start = sent_application(world.host_officer, 4).pk, Barrier(2)

    def approve(officer):
        application = Application.objects.get(pk=key)
        start.wait()
        try:
            return decisions.decide_batch(officer, [(application, application.moves)], "approved", "")[0][1] is None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(approve, [world.title_officer, world.admin])) == [False, True]
    assert masters().count() == 1 and len(messages_of(world.host_officer, "is awarded")) == 1


@pytest.mark.slow
def test_the_award_follows_the_notice_unless_the_evidence_has_failed(world, events, on):
    sound, unsound, opposed = (sent_application(world.operator, number) for number in (4, 6, 5))
    for application in (sound, unsound, opposed):
        decisions.decide(world.title_officer, application, "on-notice")
    correct(world, events[0], round_robin([1, 2, 3, 4, 5, 7, 6, 8, 9, 10, 11, 12]))
    with pytest.raises(RefusalError, match="Give a reason"):
        decisions.decide(world.title_officer, opposed, "refused")
    decisions.decide(world.title_officer, opposed, "refused", "An objection was upheld")
    on("2024-05-08")
    decisions.award_after_notice()
    with pytest.raises(RefusalError, match="runs until 2024-05-08"):
        decisions.decide(world.title_officer, sound, "approved")
    on("2024-05-09")
    decisions.award_after_notice()
    assert [state_of(each) for each in (sound, unsound, opposed)] == ["approved", "submitted", "refused"]
    assert masters().get().awarded_on == date(2024, 5, 9)


@pytest.mark.slow
def test_a_ban_during_the_notice_sends_the_title_back_to_the_officer(world, events, on):
    for_life, backdated, served = (sent_application(world.operator, number) for number in (4, 5, 6))
    for application in (for_life, backdated, served):
        decisions.decide(world.title_officer, application, "on-notice")
    day = events[0].first_day
    for number, first, last in ((4, date(2024, 5, 1), None), (5, day, day), (6, date(2020, 1, 1), date(2020, 6, 1))):
        save_penalty(world.admin, Penalty(player=player(number), first_day=first, last_day=last, grounds="使用软件"))
    asked = len(messages_of(world.title_officer, "awaits a decision"))
    on("2024-05-09")
    decisions.award_after_notice()
    assert [state_of(each) for each in (for_life, backdated, served)] == ["submitted", "submitted", "approved"]
    assert len(messages_of(world.title_officer, "awaits a decision")) == asked + 2
    both = [(each, each.moves) for each in Application.objects.filter(state="submitted")]
    outcomes = decisions.decide_batch(world.title_officer, both, "approved", "")
    assert ["is banned" in str(refusal) for _each, refusal in outcomes] == [True, True]
    backdated.refresh_from_db()
    decisions.decide_batch(world.title_officer, [(backdated, backdated.moves)], "approved", "")
    assert (state_of(for_life), state_of(backdated)) == ("submitted", "approved")


@pytest.mark.slow
def test_a_withdrawn_application_stays_so_and_a_title_from_outside_closes_one(world, events):
    first = sent_application(world.host_officer, 4)
    with pytest.raises(RefusalError, match="already in hand"):
        draft_application(world.host_officer, 4)
    applications.withdraw(world.host_officer, first)
    with pytest.raises(RefusalError, match="Withdrawn"):
        decisions.decide(world.title_officer, first, "approved")
    second = sent_application(world.host_officer, 4)
    run("award_title", "00004", "grandmaster", "--on", "2024-04-30", "--by", "norms")
    assert state_of(second) == "withdrawn"


def ask_for(user, number):
    named = player(number)
    request = SignupRequest(name=named.name, sex=named.sex, unit=named.unit, stated_id=named.public_id)
    return signups.send(user, request, None)


def test_a_claim_gives_nothing_until_the_players_own_unit_confirms_it(world, client, client_of):
    data = {"username": "qin", "password1": PASSWORD, "password2": PASSWORD, "remarks": "Ask my coach"}
    page = client.post("/players/00004/claim/", data | {"birth_date": "1999-08-07"}, follow=True).text
    assert "Awaiting verification" in page and "My page" in page
    request = SignupRequest.objects.get()
    review, decision = reverse("review_grade", args=[request.pk]), {"player": player(4).pk}
    assert not request.user.roles.exists() and client.get(APPLY).status_code == 403
    other_unit = client_of(world.user("beijing", RoleKind.UNIT_OFFICER, player(1).unit))
    for outsider in (client, other_unit):
        assert outsider.post(review, decision).status_code == 404
        assert review not in outsider.get(reverse("grade_queue")).text
    officer = client_of(world.host_officer)
    assert review in officer.get("/desk/titles/claims/").text and "Ask my coach" in officer.get(review).text
    for overreach in ({"player": "new", "reason": "Another"}, decision | {"grade": Title.objects.last().pk}):
        assert officer.post(review, overreach).status_code == 403
    form_on(officer, review).post()
    assert client.get(APPLY).status_code == 200
    with pytest.raises(RefusalError, match="their own"):
        signups.verify(world.admin, ask_for(world.admin, 1), player(1), None)
    officer.post(reverse("end_claim", args=[Claim.objects.get().pk]), {"reason": "A namesake"})
    assert client.get(APPLY).status_code == 403


@pytest.mark.slow
def test_the_officer_sees_every_penalty_and_the_penalised_are_not_invited(world, events, client, client_of, on):
    on("2024-06-01")
    invited = "Enough for an application."
    assert invited in client.get("/players/00004/").text and invited in client.get("/players/00005/").text
    award = titles.award_title(world.admin, player(4), Norm.objects.first().title, date(2024, 5, 1), "norms")
    withdraw_title(world.admin, award, date(2024, 5, 20), "买卖棋局")
    save_penalty(world.admin, Penalty(player=player(5), first_day=date(2024, 5, 20), grounds="使用软件"))
    assert invited not in client.get("/players/00004/").text + client.get("/players/00005/").text
    assert "Banned, or stripped of a title" in client.get("/").text
    officer = client_of(world.title_officer)
    for number, grounds in ((4, "买卖棋局"), (5, "使用软件")):
        application = sent_application(account_of(world, number), number)
        assert grounds in officer.get(application.get_absolute_url()).text
        assert grounds in officer.get("/desk/titles/").text
