"""Money meets the waiting list, sign-ups, squads and posters."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.jobs.models import Notice
from federation.register.models import Player, Unit
from tests.club import PNG, pupil
from tests.forms import form_on
from tests.hall import coach_of, new_club
from tests.paid import Paid
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry, Section, SignupRequest, WaitingEntry
from tournaments.competitions.services import entries, waiting
from tournaments.entering.models import Question
from tournaments.entering.services import entering
from tournaments.families import queries as family_queries
from tournaments.families.services import signups
from tournaments.notices import posters
from tournaments.payments.models import Bill, Charge, PaymentTerms
from tournaments.payments.services import lapses


@pytest.fixture
def unverified(paid, world):
    child = SignupRequest(name="江小鱼", sex="F", unit=world.host, guardian="江建华")
    return entering.enter(world.user("new_parent"), paid.cheap, child)


def test_a_lapsed_place_is_restored_by_adding_one_and_the_line_keeps_its_offer(club, time_machine, client_of):
    paid = Paid(club, places=1)
    _user, bill = paid.family("A")
    first, _second = (entering.enter(club.account(each), paid.cheap, pupil(each)) for each in "BC")
    time_machine.move_to(timezone.now() + timedelta(6))
    lapses.lapse_unpaid()
    paid.pay(bill, 18000, days_ago=2)
    desk, url = client_of(paid.organiser), reverse("restore_place", args=[bill.charges.get().pk])
    assert "The entry list is full" in text_of(desk.post(url, follow=True))
    assert "Add a place and restore it" in text_of(desk.get(bill.get_absolute_url()))
    desk.post(url, {"add_place": ""})
    assert (paid.entered(), paid.balance(bill), Section.objects.get(pk=paid.cheap.pk).places) == ("A", 0, 2)
    assert [bool(each.offered_until) for each in WaitingEntry.objects.all()] == [True, False]
    waiting.accept(first.account, first)
    assert paid.entered() == "AB"


def test_a_restored_entry_keeps_its_pass_and_takes_a_free_place(club, time_machine):
    paid = Paid(club, places=1)
    _user, bill = paid.family("A")
    number = paid.entry("A").pk
    time_machine.move_to(timezone.now() + timedelta(6))
    lapses.lapse_unpaid()
    assert lapses.restore(paid.organiser, bill.charges.get(), may_add_place=True).pk == number
    assert (paid.entered(), Section.objects.get(pk=paid.cheap.pk).places) == ("A", 1)


@pytest.mark.parametrize(("days", "balance"), [(9, -18000), (11, 0)])
def test_taking_a_sign_up_back_keeps_to_the_refund_deadline(paid, unverified, time_machine, days, balance):
    paid.pay(bill := Bill.objects.get(), 18000)
    time_machine.move_to(timezone.now() + timedelta(days))
    signups.take_back(unverified.account, unverified.signup)
    assert (Entry.objects.count(), paid.balance(bill)) == (0, balance)


def test_taking_a_sign_up_back_keeps_to_the_closing_time(unverified, time_machine):
    time_machine.move_to(timezone.now() + timedelta(16))
    with pytest.raises(RefusalError, match="Ask the organiser"):
        signups.take_back(unverified.account, unverified.signup)
    assert Entry.objects.get().signup.state == "waiting"


def test_asking_for_the_certificate_again_keeps_the_place(paid, unverified, club, client_of):
    review, family = reverse("review_grade", args=[unverified.signup_id]), client_of(unverified.account)
    form_on(client_of(club.officer), review).post(ask_again="", reason="照片模糊")
    assert "照片模糊" in text_of(family.get(reverse("family")))
    assert not family_queries.waiting_for(club.officer)
    family.post(reverse("resend_certificate", args=[unverified.signup_id]), {"file": SimpleUploadedFile("a.png", PNG)})
    (signup,) = family_queries.waiting_for(club.officer)
    assert (signup.content_type, signup.reason, Entry.objects.get().signup) == ("image/jpeg", "", signup)
    assert paid.balance(Bill.objects.get()) == 18000


def test_the_refund_deadline_is_beside_the_withdrawal(unverified, client_of):
    assert "is refunded in full" in text_of(client_of(unverified.account).get(unverified.get_absolute_url()))


def test_the_poster_and_the_squads_page_tell_the_fees(paid, world, client_of):
    Question.objects.create(competition=paid.competition, label="服装尺码")
    coach = client_of(coach_of(world, new_club(world, "甲棋社"), "coach"))
    page = text_of(coach.get(reverse("squad", args=[paid.competition.pk])))
    assert "¥0.00 – ¥240.00" in page and "服装尺码" in page
    assert "¥0.00 – ¥240.00" in posters.of_competition(paid.competition).text("")
    Section.objects.update(fee=0)
    assert "¥" not in posters.of_competition(paid.competition).text("")


def test_the_way_to_pay_comes_before_the_poster(paid, client_of):
    desk = client_of(paid.organiser)
    assert desk.get(paid.competition.desk_url).context["step"].label == "Share the poster"
    PaymentTerms.objects.all().delete()
    assert desk.get(paid.competition.desk_url).context["step"].label == "Say how to pay the entry fee"


def test_a_family_is_told_of_a_move_and_of_its_new_bill(paid):
    user, bill = paid.family("A")
    entries.move(paid.organiser, paid.entry("A"), paid.dear)
    links = set(Notice.objects.filter(user=user).values_list("link", flat=True))
    assert {paid.entry("A").get_absolute_url(), bill.get_absolute_url()} <= links


def test_the_fees_tab_shows_only_while_there_is_money(paid, client_of):
    def has_tab():
        page = client_of(paid.organiser).get(paid.competition.desk_url).content.decode()
        return reverse("fees", args=[paid.competition.pk]) in page

    paid.family("A")
    Section.objects.update(fee=0)
    assert has_tab()
    Charge.objects.all().delete()
    Bill.objects.all().delete()
    assert not has_tab()


def test_a_coach_enters_a_pupil_from_another_unit_by_name_alone(paid, world):
    squad = new_club(world, "甲棋社")
    Player.objects.filter(pk=pupil("A").pk).update(club=squad, unit=Unit.objects.exclude(pk=squad.unit_id)[0])
    enter_squad(coach_of(world, squad, "coach"), paid.competition, f"姓名,组别\n{pupil('A').name},甲组")
    assert paid.charge("A").bill.club == squad
