"""A competition of one section never shows the word, from its entries to its results."""

import re

import pytest
from django.utils import timezone

from tests.access.crawler import Crawler
from tests.club import pupil, title
from tests.hall import Hall, coach_of, new_club
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions, entries

WORD = re.compile(r".{0,30}(?:\bsections?\b|组别|本组|各组).{0,20}", re.IGNORECASE)
OF_A_COMPETITION = re.compile(
    r"/(competitions|events|live|passes|open/(sections|events)|desk/(open|events|competitions))/"
)
# The form is where a second section is added.
THE_FORM = re.compile(r"/desk/(competitions/new|open/\d+/change)/")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("rounds_played", [0, 1, pytest.param(2, marks=pytest.mark.full)])
def test_no_page_or_printout_says_section(world, club, language, rounds_played):
    today, section = timezone.localdate(), Section(name="", highest=title("grandmaster"))
    competition = Competition(name="少儿赛", entries_close_at=end_of_day(today))
    details = {"first_day": today, "last_day": today, "system": "swiss", "minutes": 20, "rounds": 2}
    competitions.save_competition(club.organiser, competition, [section], details)
    hall, parent = Hall(club.organiser, section).enter(range(1, 4)), club.account("A")
    entries.enter(parent, section, pupil("A"))
    if rounds_played:
        hall.draw()
    for _round in range(rounds_played):
        hall.play_round()
    found, opened = {}, set()
    for user in (None, parent, coach_of(world, new_club(world, "棋社")), world.admin):
        crawler = Crawler(
            lambda path: path == "/family/" or (OF_A_COMPETITION.match(path) and not THE_FORM.match(path)), language
        )
        for page in crawler.pages(user, ["/family/", competition.get_absolute_url(), competition.desk_url]):
            opened.add(page.url)
            if words := WORD.findall(" ".join(page.text.split())):
                found[page.url] = words
    assert len(opened) > 20
    assert found == {}
