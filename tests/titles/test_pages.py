from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from federation.register.models import Title
from federation.register.services import titles
from federation.rulebook.rules import Rulebook
from federation.site.permissions import operator
from tests.caches import clear_caches
from tests.titles.events import MEN, sent_application, title_event, two_events
from tests.world import player, round_robin
from titles.applications.models import Application
from titles.applications.services import decisions
from titles.norms.entry_list import read_entries
from titles.norms.models import Attempt
from titles.norms.queries import coming_announcements
from titles.norms.services import announcements, rates
from titles.norms.views.rules import rules_panel
from titles.rules.standards import Rates

State = Application.State


def award(world, number, code):
    return titles.award_title(world.admin, player(number), Title.objects.get(code=code), date(2024, 4, 20), "norms")


def announce(world, event, numbers=MEN):
    entries = read_entries("\n".join(f"{number:05}" for number in numbers), event.first_day)
    return announcements.announce(world.chief, event, entries)


def queries_for(client, path):
    clear_caches()
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200
    return len(captured)


@pytest.mark.slow
def test_the_public_pages_queries_do_not_grow_with_the_data(world, client):
    def add(number):
        decisions.decide(world.title_officer, sent_application(operator(), number), State.ON_NOTICE)
        award(world, number + 6, "master")
        coming = title_event(world, date(2024, 6, number), name=f"第{number}站", announced_on=None)
        return announce(world, coming, range(1, 6 + number))

    def counts(announcement):
        attempt = Attempt.objects.latest("pk")
        pages = ["/titles/", "/titles/notices/", "/titles/standards/", attempt.get_absolute_url()]
        return [queries_for(client, path) for path in (*pages, announcement.get_absolute_url())]

    two_events(world)
    first = add(1)
    few = counts(first)
    for number in (2, 3):
        last = add(number)
    assert counts(last) == few


@pytest.mark.slow
def test_the_panels_queries_do_not_grow_with_the_norms_or_the_field(world, client):
    small, large = title_event(world), title_event(world, date(2024, 4, 10), name="夏季赛")
    world.approve(small, round_robin(MEN))
    one_norm = queries_for(client, "/players/00001/")
    world.approve(large, round_robin(range(1, 17)))
    assert queries_for(client, "/players/00001/") == one_norm
    assert queries_for(client, large.get_absolute_url()) == queries_for(client, small.get_absolute_url())


def test_the_notices_name_only_the_announcement_that_stands(world):
    event = title_event(world, date(2024, 6, 1), announced_on=None)
    announce(world, event)
    second = announce(world, event, range(1, 12))
    assert list(coming_announcements()) == [second]


def test_the_directory_leaves_out_a_title_that_a_higher_one_covers(world, client):
    for number, code in ((1, "master"), (1, "grandmaster"), (13, "woman-grandmaster"), (13, "master"), (2, "master")):
        award(world, number, code)

    def listed(**query):
        return {(int(a.player.public_id), a.title.code) for a in client.get("/titles/", query).context["page"].items}

    assert listed() == {(1, "grandmaster"), (13, "woman-grandmaster"), (13, "master"), (2, "master")}
    assert listed(title="master") == {(1, "master"), (13, "master"), (2, "master")}
    assert "Qin Langqian" in client.get("/titles/", {"title": "grade-1"}).text


def test_an_explanation_links_to_the_rules_that_governed_its_event(world, client):
    two_events(world)
    page = client.get(Attempt.objects.filter(player=player(7)).first().get_absolute_url()).text
    panel = rules_panel(Rulebook())
    rules = render_to_string(panel.template, {"panel": panel.context})
    for anchor in ("art-5", "art-6-titles", "art-10"):
        assert f'href="/rules/?list=2024-07#{anchor}"' in page and f'id="{anchor}"' in rules
    assert "Not met" in page


def test_the_rules_panel_states_the_rulebook_and_the_rates_in_force(world):
    def text(**figures):
        panel = rules_panel(replace(Rulebook(), **figures))
        return render_to_string(panel.template, {"panel": panel.context})

    assert all(part in text() for part in ("at least 18 games", "under 0.1 is", "from 0.6 it", "Grandmaster 2600"))
    assert "at least 24 games" in text(application_games=24)
    rates.replace_rates(world.title_officer, Rates(flat=Fraction(76, 100)), "A circular")
    assert "76% in every category" in text() and "2600" not in text()


def test_ticking_all_passes_over_those_on_notice(world, client_of):
    two_events(world)
    waiting, noticed = (sent_application(operator(), number) for number in (1, 2))
    decisions.decide(world.title_officer, noticed, State.ON_NOTICE)
    page = client_of(world.title_officer).get(reverse("title_queue"), {"tick": "all"}).text
    assert [each.attributes["value"] for each in LexborHTMLParser(page).css("[checked]")] == [f"{waiting.pk}:1"]


def test_a_batch_without_its_reason_says_so_once_and_keeps_its_ticks(world, client_of):
    two_events(world)
    chosen = [f"{sent_application(operator(), number).pk}:1" for number in (1, 2)]
    page = client_of(world.title_officer).post(reverse("title_queue"), {"chosen": chosen, "decision": "refused"})
    assert page.context["form"].errors == {"reason": ["Give a reason."]} and page.text.count(" checked") == 2
