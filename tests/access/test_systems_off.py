"""Crawls the Chinese site for any trace of a system that is switched off."""

import re
from datetime import UTC, date, datetime, time

import pytest
from django.urls import resolve
from django.utils import translation

from federation.register.models import Arbiter
from federation.rulebook.forms import RulebookForm
from federation.rulebook.rules import Rulebook
from federation.site import services as site
from federation.site.switches import SYSTEMS
from tests.access import cast
from tests.access.crawler import Crawler
from tests.access.forms_walk import Walk
from tests.forms import form_on
from tests.world import round_robin
from tournaments.competitions import kinds
from tournaments.competitions.models import Section
from tournaments.events.models import Event

WORDS = {
    "national": "国家等级分|(?<!大众)等级分名单|初始名单|称号赛|达标|标准分|半年名单|历史名单",
    "open": "大众等级分|大众赛事",
    "ladder": "天梯",
    "grades": "等级赛|棋士等级|晋级(?!时)|晋升|等级证书",
    "rankings": "积分排名|排名积分|排名级别|积分榜",
}
# A system's own pages stay reachable by their URLs, but nothing leads to them.
MODULES = {
    "national": ("ratings.national.closing", "ratings.imported_lists", "titles.norms"),
    "open": ("ratings.pools",),
    "ladder": ("ratings.ladder",),
    "grades": ("titles.grades",),
    "rankings": ("ratings.rankings", "tournaments.placings"),
}
PATHS = {"national": ("/lists/",), "grades": ("/guides/grades/",), "rankings": ("/guides/rankings/",)}
# The switches name every system. What tells the past, a person's data or a step's whole effect leaves nothing out.
NOT_READ = re.compile(
    r"/guides/|/desk/(systems/|setup/$|audit/|data/\w+/\d+/$|corrections/($|\d|differences/)|register/.*/hide/)"
)
FEEDS = ["/feed.atom", "/events.atom", "/events.ics", "/sitemap.xml"]
READERS = [None, "admin", "chief", "host", "organiser", "coach", "player"]


def system_of(path):
    module = "" if resolve(path).url_name == "hide_player" else resolve(path).func.__module__
    owners = (name for name in SYSTEMS if module.startswith(MODULES[name]) or path.startswith(PATHS.get(name, ())))
    return next(owners, None)


def words_of(system, off):
    """Open ratings are called ratings too, wherever it is clear which are meant."""
    return WORDS[system] + (
        "" if system != "national" else "|等级分赛" if "open" not in off else "|(?<!大众)等级分(?![组管])"
    )


def traces_of(walk, off):
    words, found = re.compile(f"\\S{{0,12}}(?:{'|'.join(words_of(each, off) for each in off)})"), {}
    # An event that began while its system was on is finished by that system's conditions.
    begun = [each for each in Section.objects.all() if not kinds.name_of(each.event.kind)]
    own_work = (*(each.event.desk_url for each in begun), *(f"{each.competition.desk_url}change/" for each in begun))
    events = [url for each in Event.objects.all() for url in (each.get_absolute_url(), each.desk_url)]
    crawler = Crawler(lambda path: not path.startswith(own_work) and system_of(path) not in off)
    for reader in READERS:
        start = [*FEEDS, "/", "/players/00004/", *events] if reader in (None, "admin") else []
        for page in crawler.pages(walk.users.get(reader), ["/desk/", "/family/", *start]):
            links = [link for link in page.links if system_of(link) in off]
            if not NOT_READ.match(page.url) and (traces := {*words.findall(page.text), *links}):
                found[page.url] = traces
    assert len(crawler.seen) > 100
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    "in_use",
    [
        pytest.param([], id="none"),
        *(pytest.param([each], id=f"only-{each}", marks=pytest.mark.full) for each in SYSTEMS),
        *(pytest.param(set(SYSTEMS) - {each}, id=f"no-{each}", marks=pytest.mark.full) for each in SYSTEMS),
    ],
)
def test_nothing_names_or_leads_to_a_system_that_is_off(world, time_machine, in_use):
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    with translation.override("zh-hans"):
        walk = Walk(world)
        world.approve(world.event(date(2024, 5, 20), track="unrated"), round_robin(range(5, 11)))
    site.switch(world.admin, in_use)
    assert traces_of(walk, set(SYSTEMS) - set(in_use)) == {}


def test_with_only_rankings_a_new_competition_leads_to_points(world, circuit, client_of):
    site.switch(world.admin, ["rankings"])
    Arbiter.objects.update(grade="third")
    facts = {
        "name": "秋季赛",
        "first_day": "2024-03-01",
        "last_day": "2024-03-05",
    }
    facts |= {"form-0-system": "round-robin", "form-0-minutes": 60}
    form = form_on(client_of(world.admin), "/desk/competitions/new/")
    form.post(**facts, level="A", host=world.host.pk, arbiter_0=Arbiter.objects.get(user=world.chief).pk)
    world.approve(Event.objects.get(), round_robin(range(1, 5)))
    assert circuit.points()[1] > circuit.points()[4] > 0


def test_the_rulebook_keeps_the_figures_that_it_leaves_out(world):
    site.switch(world.admin, ["ladder"])
    rules = Rulebook(k_new=33)
    form = RulebookForm(rules=rules)
    assert {"ladder_floor", "open_scale"} <= set(form.fields) and "k_new" not in form.fields
    typed = {name: field.initial for name, field in form.fields.items()}
    form = RulebookForm(typed | {"first_list": "2025-01", "reason": "-", "ladder_floor": 90}, rules=rules)
    assert form.is_valid() and form.rules == Rulebook(k_new=33, ladder_floor=90)
