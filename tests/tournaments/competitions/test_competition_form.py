from datetime import date, timedelta

import pytest
from django.utils import timezone, translation

from federation.jobs.models import Notice
from federation.register.models import Arbiter, Unit
from federation.site.models import Federation
from tests.club import pupil, title
from tests.forms import form_on
from tests.world import text_of
from tournaments.competitions import kinds
from tournaments.competitions.copying import Shift
from tournaments.competitions.forms.sections import MAX_SECTIONS
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services import entries
from tournaments.events.models import Event
from tournaments.events.services import events

NEW = "/desk/competitions/new/"
FACTS = {"name": "2030年少儿赛", "first_day": "2030-10-05", "last_day": "2030-10-06", "form-0-minutes": 20}


def rows(*sections):
    usual = {"system": "swiss", "minutes": 20, "highest": title("grandmaster").pk}
    typed = {f"form-{n}-{name}": value for n, own in enumerate(sections) for name, value in (usual | own).items()}
    return typed | {"form-TOTAL_FORMS": len(sections)}


def create(client, kind, **typed):
    return form_on(client, f"{NEW}?kind={kind}").post(**FACTS | {"host": Unit.objects.first().pk} | typed)


def test_every_competition_names_a_host_and_only_staff_name_the_federation(world, club, client, client_of):
    Federation.objects.update(name="江苏省象棋协会")
    assert "host" in create(client_of(club.organiser), "open", host="").context["form"].errors
    create(client_of(world.admin), "open", host="")
    assert "Host unit 江苏省象棋协会" in text_of(client.get(Competition.objects.get().get_absolute_url()))


def test_each_person_is_offered_the_kinds_that_they_may_hold(world, club, client_of):
    assert kinds.kinds_for(world.chief) == ["rated", "title", "unrated"]
    assert kinds.kinds_for(club.organiser) == ["grade", "open"]
    assert client_of(club.account("A")).get(NEW).status_code == 403
    assert client_of(club.organiser).post(f"{NEW}?kind=rated", FACTS).status_code == 403
    Federation.objects.update(systems_off=["national", "open", "grades"])
    assert kinds.kinds_for(world.admin) == ["unrated"]


def test_the_default_kind_can_be_approved(world):
    assert kinds.default_of(kinds.kinds_for(world.chief)) == "rated"
    Arbiter.objects.update(grade="third")
    assert [kinds.default_of(kinds.kinds_for(each)) for each in (world.chief, world.admin)] == ["unrated", "open"]


def test_an_arbiter_with_a_finished_event_goes_straight_to_its_report(world, client_of):
    days = {"first_day": "2024-03-01", "last_day": "2024-03-05"}
    answer = form_on(client_of(world.chief), NEW).post(**FACTS | days)
    event = Event.objects.get()
    assert answer.url == event.desk_url
    assert (event.name, event.kind, event.sanction) == ("2030年少儿赛", "rated", "applied")
    assert [each.user for each in event.arbiters] == [world.chief]


@pytest.mark.parametrize("kind", ["rated", "title", "grade", "open", "unrated"])
def test_staff_hold_any_kind_in_one_step(world, client, client_of, kind):
    own = {"title_level": "master", "grades_up_to": title("grade-1").pk, "arbiter_0": Arbiter.objects.first().pk}
    create(
        client_of(world.admin), kind, host=world.host.pk, **own | rows({"name": "甲组"}, {"name": "乙组", "rounds": 5})
    )
    made = [(each.kind, each.sanction, each.host, each.rounds) for each in Event.objects.order_by("pk")]
    assert made == [(kind, "granted", world.host, None), (kind, "granted", world.host, 5)]
    assert text_of(client.get(f"/events/?kind={kind}")).count("2030年少儿赛") == 1


def test_only_staff_set_a_ceiling(club, client_of):
    create(client_of(club.organiser), "grade", grades_up_to=title("grade-1").pk)
    assert Event.objects.get().grades_up_to is None
    assert "grade competition" in Notice.objects.get(user=club.officer).message


def test_sections_are_added_and_removed(world, client, client_of):
    desk = client_of(world.admin)
    create(desk, "grade", grades_up_to=title("grade-1").pk)
    competition = Competition.objects.get()
    path = f"{competition.desk_url}change/"
    assert "Give each section a name" in text_of(form_on(desk, path).post(**rows({}, {"name": "乙组"})))
    form_on(desk, path).post(**rows({"name": "甲组"}, {"name": "乙组", "minutes": 5}))
    assert [(each.name, each.minutes, each.kind) for each in Event.objects.order_by("pk")] == [
        ("2030年少儿赛 · 甲组", 20, "grade"),
        ("2030年少儿赛 · 乙组", 5, "grade"),
    ]
    form_on(desk, path).post(**{"form-1-DELETE": "on"})
    assert "乙组" not in text_of(client.get(competition.get_absolute_url()))
    assert Event.objects.get(sanction="granted").name == "2030年少儿赛"
    events.bring_back(world.admin, Event.objects.get(sanction="called_off"), "误删")
    assert "乙组" in text_of(client.get(competition.get_absolute_url()))


def test_a_section_with_entries_is_not_removed_unasked(club, client_of):
    first, _second = club.announce((None, "grandmaster"), (None, "grandmaster"))
    form = form_on(client_of(club.organiser), f"{first.competition.desk_url}change/")
    entries.enter(club.organiser, first, pupil("A"))
    assert "Call it off instead" in text_of(form.post(**{"form-0-DELETE": "on"}))
    assert not Event.objects.filter(sanction="called_off").exists()


@pytest.mark.slow
def test_the_limit_of_sections_is_stated(club, client_of):
    form, sections = form_on(client_of(club.organiser), NEW), [{"name": f"{n}组"} for n in range(MAX_SECTIONS + 1)]
    every_field = {name.removeprefix("form-0-"): "" for name in form.values() if name.startswith("form-0-")}
    blank = {f"form-{n}-{name}": "" for n in range(len(sections)) for name in every_field}
    assert f"up to {MAX_SECTIONS} sections" in text_of(
        form.post(host=club.world.host.pk, **FACTS | blank | rows(*sections))
    )


def test_a_copy_moves_the_years_on(club, client_of, time_machine):
    time_machine.move_to("2030-09-01")
    desk = client_of(club.organiser)
    born = {"name": "2020年男子组", "born_from": "2020-01-01", "born_until": "2020-12-31", "sex": "M", "rounds": 7}
    create(desk, "open", entries_close_at="2030-10-04T18:00", **rows(born, {"name": "公开组"}))
    Competition.objects.update(offer_hours=6)
    form_on(desk, f"{NEW}?copy={Competition.objects.get().pk}").post()
    made = Competition.objects.first()
    assert made.offer_hours == 6
    first, _second = made.sections.all()
    assert (first.event.name, first.limits) == ("2031年少儿赛 · 2021年男子组", "Born in 2021 · Male")
    assert (first.event.first_day, first.event.rounds) == (date(2031, 10, 4), 7)
    assert f"{timezone.localtime(made.entries_close_at):%F %R}" == "2031-10-03 18:00"


def test_a_copy_of_an_old_competition_is_still_to_come():
    shift = Shift.to_next(date(2024, 2, 29), date(2026, 6, 1))
    assert shift == Shift(3, timedelta(weeks=156))
    assert shift.applied_to({"born_until": date(2016, 2, 29)}) == {"born_until": date(2019, 2, 28)}


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        (date(2014, 1, 1), date(2015, 12, 31), "Born in 2014–2015"),
        (date(2014, 1, 1), None, "Born in 2014 or later"),
        (None, date(2014, 12, 31), "Born in 2014 or earlier"),
        (date(2014, 9, 1), None, "Born on or after 2014-09-01"),
    ],
)
def test_an_age_limit_is_said_in_years_where_it_can_be(first, last, words):
    with translation.override("en"):
        assert Section(born_from=first, born_until=last).age_limit == words
