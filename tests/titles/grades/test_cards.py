from dataclasses import replace

import pytest

from ratings.pools.services import profiles
from tests.club import pupil, title
from tests.world import text_of
from titles.grades.services import proposals
from titles.grades.views.families import promotion_outlooks
from tournaments.crosstable.draft import Draft, Row

CELLS = {1: ("2r1", "3b1", "4r"), 2: ("1b0", "4r0", "3b0"), 3: ("4r=", "1r0", "2r1"), 4: ("3b=", "2b1", "1b")}
DRAFT = Draft(tuple(Row(no, "棋手", cells=CELLS.get(no, ())) for no in range(1, 7)), 3)


def card_panel(event, draft, no, player, rounds):
    return promotion_outlooks(event, draft, {no: player} if player else {}, rounds).get(no)


@pytest.fixture
def event(club):
    proposals.set_ceiling(club.officer, event := club.event("G1"), title("grade-1"))
    return event


def test_a_card_says_what_is_still_needed(event):
    leader, last = (card_panel(event, DRAFT, no, pupil("A"), 5).context["outlook"] for no in (1, 2))
    assert (leader.within_reach, leader.games_short) == ([(1, title("grade-5")), (4, title("grade-4"))], 1)
    assert (last.reached, last.within_reach) == (None, [])
    beginner = card_panel(event, DRAFT, 1, pupil("F"), 5).context["outlook"]
    assert beginner.reached == title("grade-12")
    assert (
        not card_panel(event, replace(DRAFT, rows=DRAFT.rows[:4]), 1, pupil("A"), 5).context["outlook"].is_large_enough
    )


def test_a_card_gives_away_no_hidden_child_and_no_alias(club, event):
    profiles.set_hidden(club.officer, pupil("B"), True, "家长要求")
    assert card_panel(event, DRAFT, 1, pupil("B"), 5) is card_panel(event, DRAFT, 1, None, 5) is None
    event.pseudonymous = True
    assert card_panel(event, DRAFT, 1, pupil("A"), 5) is None


def test_a_childs_page_leads_with_the_grade(club, client):
    club.hold("E1", "A>B")
    page = text_of(client.get(pupil("A").get_absolute_url()))
    assert page.index("1532") < page.index("Grade 5 at 45%") and "The road to the title" not in page
