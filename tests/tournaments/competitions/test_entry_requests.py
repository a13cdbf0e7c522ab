from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from federation.accounts.models import Claim
from federation.privacy.services import erasure
from federation.register.models import Player
from federation.register.services import titles
from federation.site.permissions import RoleKind
from ratings.pools.services.profiles import set_hidden
from tests.club import pupil, title
from tests.hall import Hall, coach_of, new_club
from tests.importing import preview_of
from tests.tournaments.competitions.helpers import approve, outcomes
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry, EntryRequest, Section
from tournaments.competitions.services import entries, entry_requests, families
from tournaments.corrections.services import merging


@pytest.fixture
def section(club):
    return club.announce(rounds=1)[0]


@pytest.fixture
def teacher(club, world):
    """安小满 is this coach's pupil."""
    school = new_club(world, "金陵棋社")
    Player.objects.filter(public_id="PA").update(club=school)
    return coach_of(world, school, "teacher")


@pytest.fixture
def other_club(world):
    return new_club(world, "玄武棋院")


@pytest.fixture
def rival(world, teacher, other_club):
    return coach_of(world, other_club, "rival")


def answer(client, **button):
    return client.post(reverse("answer_entry_request", args=[EntryRequest.objects.first().pk]), button)


@pytest.mark.parametrize("who", ["family", "organiser"])
def test_another_clubs_child_is_entered_only_with_consent_and_is_no_pupil(
    club, section, teacher, rival, other_club, client_of, who
):
    award = titles.award_title(club.world.operator, pupil("A"), title("grade-4"), date(2024, 5, 1), "test")
    family, squad_page = club.account("A"), f"{section.competition.desk_url}squad/"
    preview = text_of(preview_of(client_of(rival), squad_page, text="安小满"))
    assert "Awaiting consent" in preview and "Not your pupil" in preview and not EntryRequest.objects.exists()
    outcomes(rival, section.competition, "安小满")
    assert not Entry.objects.exists() and "玄武棋院 asks to enter 安小满" in str(family.notices.get())
    assert [answer(client_of(each), accept="").status_code for each in (rival, teacher)] == [403, 403]
    with pytest.raises(PermissionDenied):
        entries.save_entry(
            rival, Entry(competition=section.competition, section=section, player=pupil("A"), club=other_club)
        )

    decider, page = (family, "/family/") if who == "family" else (club.organiser, section.competition.desk_url)
    assert "asks to enter this player" in text_of(client_of(decider).get(page))
    assert answer(client_of(decider), accept="").url == page
    assert (Entry.objects.get().club, EntryRequest.objects.count()) == (other_club, 0)
    assert "安小满" not in text_of(client_of(rival).get(reverse("pupils")))
    certificate = reverse("issue_certificate", args=["title", award.pk])
    assert [client_of(each).post(certificate).status_code for each in (rival, teacher)] == [403, 200]
    assert all("安小满" in text_of(client_of(each).get(squad_page)) for each in (rival, teacher))


def test_a_request_is_declined_taken_back_overtaken_or_erased(club, section, teacher, rival, client_of):
    for end in (
        lambda: answer(client_of(club.account("A"))),
        lambda: answer(client_of(rival), take_back=""),
        lambda: outcomes(teacher, section.competition, "安小满"),
        lambda: erasure.erase(club.world.admin, pupil("A"), "家长要求"),
    ):
        outcomes(rival, section.competition, "安小满\n安小满")
        assert entry_requests.waiting().count() == 1
        end()
        assert not entry_requests.waiting() and not Entry.objects.filter(club__name="玄武棋院").exists()
    assert not EntryRequest.objects.exists()
    assert "was declined" in str(rival.notices.get())


def test_the_organiser_agrees_to_all_that_were_shown_and_fit(club, section, rival, client_of):
    Section.objects.update(places=2)
    outcomes(rival, section.competition, "安小满\n白思远 上海\n曹一鸣 浙江")
    shown = list(EntryRequest.objects.values_list("pk", flat=True))
    outcomes(rival, section.competition, "丁子墨 湖北")
    url = reverse("accept_entry_requests", args=[section.competition_id])
    page = text_of(client_of(club.organiser).post(url, {"shown": shown}, follow=True))
    assert "Players entered: 2." in page and "曹一鸣: The entry list is full." in page
    assert [each.player.public_id for each in EntryRequest.objects.all()] == ["PC", "PD"]


def test_a_hidden_child_is_unknown_to_an_unrelated_coach(club, world, section, teacher, rival, other_club, client_of):
    text = "P0071\n安小满\n安小满 江苏\n安小满 女 2014-03-09\n安小曼 女\n白思远 P0071\n00001"
    Player.objects.filter(public_id="PA").update(public_id="P0071")
    child = Player.objects.get(name="安小满")

    def answers(actor):
        found = enter_squad(actor, section.competition, text, preview=True)
        return [(each.reasons, each.remarks, each.instance and each.instance.player) for each in found]

    outsider = world.user("outsider", RoleKind.UNIT_OFFICER, pupil("B").unit)
    set_hidden(club.officer, child, True, "家长要求")
    assert answers(teacher)[0][2] == child
    entry = section.entries.create(competition=section.competition, player=child, club=other_club)
    assert "安小满" not in text_of(client_of(rival).get(f"{section.competition.desk_url}squad/"))
    entry.delete()
    while_hidden = [answers(rival), answers(outsider)]
    Player.objects.filter(pk=child.pk).update(public_id="Z9", name="无此人", name_key="无此人", pinyin_key="wuciren")
    assert while_hidden == [answers(rival), answers(outsider)]


def test_no_answer_gives_away_a_strangers_birth_date_or_entry(club, section, rival):
    Section.objects.update(born_from=date(2014, 1, 1))

    def answers():
        lines = [f"{who} {day}" for who in ("安小满", "安小满 女", "安小满 女 上海") for day in ("2014-03-09", "")]
        return outcomes(rival, section.competition, "\n".join(lines), preview=True)

    before = answers()
    entries.enter(club.organiser, section, pupil("A"))
    Player.objects.filter(public_id="PA").update(birth_date=date(2001, 1, 1))
    assert answers() == before and before[0] == "PA 第1组"


def test_a_clubs_newcomer_is_its_pupil_until_a_family_or_a_merge_says_otherwise(club, section, rival, other_club):
    outcomes(rival, section.competition, "纪云舒 女\n蓝映川 女\n安小满 女 新\n池望舒 男")
    Hall(club.organiser, section).draw().play_round()
    approve(club, section)
    assert families.pupils_of(other_club).count() == 4
    Claim.objects.create(user=club.world.user("parent"), player=Player.objects.get(name="蓝映川"), state="confirmed")
    merging.merge(club.officer, section.entries.get(name="安小满").player, pupil("A"), "重复")
    assert {each.name for each in families.pupils_of(other_club)} == {"纪云舒", "池望舒"}


def test_the_upgrade_keeps_only_the_pupils_whom_a_club_brought(club, section, rival, other_club):
    (later,) = club.announce(rounds=1)
    outcomes(rival, section.competition, "纪云舒 女 2015-03-09")
    outcomes(rival, later.competition, "蓝映川 女 2016-01-01")
    outcomes(club.organiser, section.competition, "蓝映川 女 2016-01-01 金陵棋社")
    Hall(club.organiser, section).draw().play_round()
    approve(club, section)
    later.entries.create(competition=later.competition, player=pupil("A"), club=other_club)
    Entry.objects.update(created_player=False)
    import_module("tournaments.competitions.migrations.0008_newcomers_of_clubs").mark_newcomers(apps, None)
    assert [each.name for each in families.pupils_of(other_club)] == ["纪云舒"]
    assert Entry.objects.filter(club=other_club, player__isnull=False).count() == 3


def test_after_a_family_declines_only_the_family_can_agree(club, section, rival, other_club, client_of):
    family, organiser = club.account("A"), client_of(club.organiser)
    outcomes(rival, section.competition, "安小满")
    answer(client_of(family))
    assert "asks to enter this player" not in text_of(client_of(family).get("/family/"))
    outcomes(rival, section.competition, "安小满")
    assert family.notices.count() == 2
    assert "asks to enter this player" not in text_of(organiser.get(section.competition.desk_url))
    answer(organiser, accept="")
    assert not Entry.objects.exists()
    answer(client_of(family), accept="")
    assert Entry.objects.get().club == other_club


def test_each_side_hears_what_the_other_has_done(club, section, rival, client_of):
    family = club.account("A")
    outcomes(rival, section.competition, "安小满")
    late = reverse("answer_entry_request", args=[EntryRequest.objects.get().pk])
    answer(client_of(club.organiser), accept="")
    assert "has agreed that 玄武棋院 enters 安小满" in str(family.notices.first())
    assert "already been decided" in client_of(family).post(late, follow=True).text
    entries.withdraw(family, Entry.objects.get())
    assert "安小满 has left your squad" in str(rival.notices.first())


def test_agreeing_keeps_the_place_of_a_child_who_has_entered(club, section, rival, other_club, client_of):
    family = club.account("A")
    own = entries.enter(family, section, pupil("A"))
    outcomes(rival, section.competition, "安小满")
    answer(client_of(family), accept="")
    assert list(Entry.objects.values_list("pk", "club")) == [(own.pk, other_club.pk)]
    assert not EntryRequest.objects.exists()
