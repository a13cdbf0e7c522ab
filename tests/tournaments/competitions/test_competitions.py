from datetime import date
from importlib import import_module

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from federation.core.errors import RefusalError
from federation.core.tables.writer import write_xlsx
from federation.register.models import Arbiter, Player
from federation.register.services.clubs import club_of
from tests import old_models
from tests.club import pupil, title
from tests.forms import form_on
from tests.hall import Hall, coach_of, new_club
from tests.importing import import_through, preview_of
from tests.tournaments.competitions.helpers import approve, outcomes
from tests.tournaments.events.helpers import change
from tests.world import player, text_of
from tournaments.competitions import admission
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services import entries, reports
from tournaments.events.models import Event, Report
from tournaments.hall.services.check_in import check_in
from tournaments.rounds.services import starters


@pytest.fixture
def sections(club):
    girls, boys = club.announce((None, "grandmaster"), (None, "grandmaster"), rounds=1)
    Section.objects.filter(pk=girls.pk).update(name="U12女子组", sex="F", born_from=date(2014, 1, 1))
    Section.objects.filter(pk=boys.pk).update(name="男子组", sex="M")
    return list(Section.objects.all())


def test_a_section_admits_by_sex_and_birth_date(club, sections):
    Player.objects.filter(public_id="00014").update(birth_date=date(1954, 1, 1))
    for person, code in ((player(1), "women"), (player(14), "birth_year"), (player(13), "no_birth_date")):
        with pytest.raises(RefusalError) as refusal:
            entries.enter(club.organiser, sections[0], person)
        assert refusal.value.findings[0].key == f"not_admitted.{code}"
    sections[0].born_from = date(2014, 9, 1)
    assert admission.by_sex_and_age(sections[0], "F", date(2014, 8, 31)).key == "not_admitted.too_old"
    assert entries.enter(club.organiser, sections[0], pupil("A"))


def test_a_coach_pastes_a_squad_and_sees_only_that(club, sections, client_of):
    world, competition = club.world, sections[0].competition
    coach, rival = (coach_of(world, new_club(world, name), name) for name in ("金陵棋社", "玄武小学"))
    Player.objects.filter(public_id__in=["PA", "PB"]).update(club=club_of(coach))
    text = """金陵棋社报名表
    1. 安小满
    2. 白思远 上海 男子组
    3. 纪云舒 女 2015年3月9日 13800138000
    4. 温柏川 男
    5. 安小满 女 2016-01-01
    6. 闻砚
    7. 蓝映川 男 01/02/2015
    8. 池望舒 男 U8组
    9. 柯一鸣 男 玄武小学"""
    preview = outcomes(coach, competition, text, preview=True)
    assert preview[:3] == ["PA U12女子组", "PB 男子组", "new U12女子组"] and not competition.entries.exists()
    causes = ("Add the player's ID", "another sex or birth date", "give the sex", "01/02/2015", "U8组", "your own club")
    assert [cause in problem for cause, problem in zip(causes, preview[3:], strict=True)] == [True] * 6
    assert outcomes(coach, competition, text) == preview == outcomes(coach, competition, text)
    assert competition.entries.count() == 3

    address, entry = f"{competition.desk_url}squad/", competition.entries.last()
    assert "纪云舒" in text_of(client_of(coach).get(address)) and "纪云舒" not in text_of(client_of(rival).get(address))
    assert client_of(rival).post(f"{address}{entry.pk}/withdraw/").status_code == 404
    assert (
        client_of(coach).post(f"{address}{entry.pk}/withdraw/").status_code == 302 and competition.entries.count() == 2
    )


def test_a_units_officer_uploads_only_the_units_players(club, sections, client_of):
    rows = [("姓名", "性别", "出生日期", "单位"), ("秦朗谦", "男", "", "江苏"), ("温柏川", "男", "", "北京")]
    file = SimpleUploadedFile("名单.xlsx", write_xlsx({"男子组": rows}))
    page = import_through(client_of(club.world.host_officer), f"{sections[0].competition.desk_url}squad/", file=file)
    assert "only the players of your own club or unit" in text_of(page)
    assert [entry.player for entry in sections[1].entries.all()] == [player(4)]


def test_newcomers_join_the_register_on_approval_with_their_birth_dates(club, sections):
    outcomes(club.organiser, sections[0].competition, "纪云舒 女 2015-03-09 江苏\n安小满 女 2016-01-01 江苏 新")
    Hall(club.organiser, sections[0]).draw().play_round()
    approve(club, sections[0])
    born = [(entry.player.name, entry.player.birth_date) for entry in sections[0].entries.all()]
    assert born == [("纪云舒", date(2015, 3, 9)), ("安小满", date(2016, 1, 1))]


def test_aliases_are_for_the_whole_competition(club, sections):
    change(club.organiser, sections[0].event, pseudonymous=True)
    assert Event.objects.filter(pseudonymous=True).count() == 2
    Event.objects.filter(pk=sections[1].event_id).update(pseudonymous=False)
    import_module("tournaments.competitions.migrations.0003_aliases_for_the_whole").promise_for_the_whole(
        old_models, None
    )
    assert Event.objects.filter(pseudonymous=True).count() == 2


@pytest.mark.slow
def test_a_national_open_goes_through_each_step_once_for_both_its_groups(world, client, client_of):
    chief, officer, today = client_of(world.chief), client_of(world.rating_officer), timezone.localdate()
    arbiters = {f"arbiter_{n}": each.pk for n, each in enumerate(Arbiter.objects.filter(public_id__in=["A1", "A2"]))}
    days = {"first_day": today, "last_day": today, "entries_close_at": f"{today}T23:59"}
    groups = {"form-0-name": "男子组", "form-0-sex": "M", "form-1-name": "女子组", "form-1-sex": "F"}
    play = {"system": "swiss", "rounds": 1, "minutes": 60, "highest": title("grandmaster").pk}
    groups |= {f"form-{n}-{name}": value for n in (0, 1) for name, value in play.items()} | {"form-TOTAL_FORMS": 2}
    form_on(chief, "/desk/competitions/new/").post(
        name="全国公开赛", host=world.host.pk, **arbiters | days | groups,
        regulations="一、规则", attachment=SimpleUploadedFile("规程.pdf", b"%PDF"),
    )  # fmt: skip
    competition = Competition.objects.get()
    assert client.get(competition.get_absolute_url()).status_code == 404

    def step(desk, name):
        form_on(desk, f"{competition.desk_url}reports/").post(step=name)

    step(officer, "sanction")
    assert "一、规则" in text_of(client.get(competition.get_absolute_url()))
    assert client.get(f"{competition.get_absolute_url()}regulations/").getvalue() == b"%PDF"
    for section, numbers in zip(competition.sections.all(), (range(1, 5), range(13, 17)), strict=True):
        assert section.highest.level == title("grandmaster").level
        Hall(world.chief, section).enter(numbers).draw("rating").play_round()
    step(chief, "sign")
    step(client_of(world.host_officer), "send")
    stale = form_on(officer, f"{competition.desk_url}reports/")
    step(officer, "approve")
    assert list(Report.objects.values_list("state", flat=True)) == ["approved"] * 2
    assert "has changed" in text_of(officer.get(stale.post(step="approve").url))


def test_newcomers_of_one_name_each_get_their_own_birth_date(club, sections):
    text = "纪云舒 女 2015-03-01 江苏\n纪云舒 女 2015-03-02 江苏\n纪云舒 女 2015-03-03 江苏"
    outcomes(club.organiser, sections[0].competition, text)
    _absent, *present = sections[0].entries.all()
    check_in(club.organiser, sections[0].competition, [entry.pk for entry in present], True)
    starters.draw_numbers(club.organiser, sections[0], starters.Order.ENTRY, checked_in_only=True)
    Hall(club.organiser, sections[0]).play_round()
    approve(club, sections[0])
    assert [entry.player and entry.player.birth_date.day for entry in sections[0].entries.all()] == [None, 2, 3]


def test_a_newcomer_in_two_competitions_joins_the_register_once(club, sections):
    (later,) = club.announce(rounds=1)
    for competition in (sections[0].competition, later.competition):
        outcomes(club.organiser, competition, "纪云舒 女 2015-03-09 江苏\n蓝映川 女 2016-01-01 江苏")
    for section in (sections[0], later):
        Hall(club.organiser, section).draw().play_round()
        approve(club, section)
    assert Player.objects.filter(name="纪云舒").count() == 1


def test_a_squad_says_what_it_could_not_use_and_counts_each_child_once(club, sections, client_of):
    text = (
        "纪云舒（女）2015-03-09 江苏 长江路小学\n纪云舒 女 2015-03-09 江苏\n纪云舒 女 2015-04-09 江苏\n蓝映川 女 江苏"
    )
    page = text_of(preview_of(client_of(club.organiser), f"{sections[0].competition.desk_url}squad/", text=text))
    assert "are added to the register: 长江路小学" in page and "Add the birth date" in page
    assert page.count("is already entered in") == 1
    outcomes(club.organiser, sections[0].competition, text)
    assert [entry.birth_date.month for entry in sections[0].entries.all()] == [3, 4]
    (row,) = enter_squad(club.organiser, sections[0].competition, "纪云舒 女 2015-05-09 江苏")
    assert "has entered someone else of this name" in row.remarks[0]


def test_all_sections_in_one_step_counts_plain_newcomers_in_one_line(club, sections, client_of):
    outcomes(club.organiser, sections[0].competition, "纪云舒 女 2015-03-09 江苏\n安小满 女 2016-01-01 江苏 新")
    Hall(club.organiser, sections[0]).draw().play_round()
    (progress, _boys) = reports.progress_of(club.organiser, sections[0].competition)
    assert [each.key for each in progress.other_findings] == ["newcomer.lookalikes"]
    assert "join the register on approval: 1" in text_of(
        client_of(club.organiser).get(f"{sections[0].competition.desk_url}reports/")
    )
