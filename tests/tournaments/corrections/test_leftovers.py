"""After a correction, pages say what is true now."""

from dataclasses import replace
from datetime import date

import pytest

from tests.tournaments.corrections.steps import (
    carry_out,
    new_version,
    propose_report,
    revision_numbers,
    upset,
)
from tests.world import player, round_robin, run, text_of
from tournaments.corrections.services import merging, voiding
from tournaments.crosstable.cells import read_cell, write_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.versions import differences
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow

pytestmark = pytest.mark.slow


def other_colours(draft):
    def swapped(cell):
        return write_cell(replace(side, colour="b" if side.colour == "r" else "r") for side in read_cell(cell))

    return replace(draft, rows=tuple(replace(row, cells=tuple(map(swapped, row.cells))) for row in draft.rows))


def correct(world, event, draft, reason):
    workflow.start_correction(world.chief, event, reason)
    report = world.submit(event, draft)
    approval.approve(world.rating_officer, report, assess(report).checksum)


def test_a_correction_that_moves_no_rating_is_official_and_leaves_no_reason(world, spring, client_of, client):
    officer = client_of(world.rating_officer)

    def colours():
        (event,) = client.get("/players/00001/2024-07/").context["events"]
        return [game.colour for game, *_names in event["games"]]

    before, draft = colours(), other_colours(round_robin(range(1, 5)))
    assert carry_out(officer, propose_report(officer, new_version(world, spring, draft))) == {}
    assert revision_numbers() == [1, 1, 1, 1]
    assert all(old != new for old, new in zip(before, colours(), strict=True))
    assert "Unofficial" not in text_of(client.get(spring.get_absolute_url()))

    world.approve(world.event(date(2024, 4, 10), name="迟到赛"), round_robin(range(5, 9)))
    world.publish("2024-07")
    notice = text_of(client.get("/lists/2024-07/revisions/2/"))
    assert "迟到赛" in notice and "春季赛" not in notice and "misread" not in notice
    assert run("verify")[1]


def test_a_notice_gives_the_reason_of_each_version(world, spring, client):
    correct(world, spring, round_robin(range(1, 5), upset), "A result was misread")
    correct(world, spring, other_colours(round_robin(range(1, 5), upset)), "The colours were wrong")
    world.publish("2024-07")
    notice = text_of(client.get("/lists/2024-07/revisions/2/"))
    assert "A result was misread" in notice and "The colours were wrong" in notice


def test_an_old_revisions_row_opens_its_own_calculation_after_a_merge(world, spring, client):
    merging.merge(world.rating_officer, player(2), player(9), "One person")
    world.publish("2024-01")
    link = "/players/00002/2024-07/?revision=1"
    assert link in client.get("/lists/2024-07/?revision=1").text
    assert client.get(link).context["player"] == player(2)
    assert client.get("/players/00002/2024-07/").url == "/players/00009/2024-07/"


def test_a_voided_event_neither_counts_nor_is_called_reinstated(world, spring, client_of):
    voiding.void_event(world.rating_officer, spring, "It was never played")
    for url in (spring.desk_url, spring.get_absolute_url()):
        page = text_of(client_of(world.rating_officer).get(url))
        assert "Counts for the list 2024-07" not in page and "is reinstated" not in page
        assert "Counts for the list None: the event is voided" in page


def test_differences_are_in_the_new_numbers():
    def draft(*rows):
        return Draft(tuple(Row(no, name, name, cells=(cell,)) for no, (name, cell) in enumerate(rows, 1)), 1)

    old = draft(("甲", "2r1"), ("乙", "1b0"), ("丙", "4r1"), ("丁", "3b0"))
    new = draft(("丙", "bye"), ("乙", "3b1"), ("甲", "2r0"))
    found = [(each.row.name, each.before, each.after) for each in differences(old, new) if each.field == "round"]
    assert found == [("丙", "丁 r2", "bye"), ("乙", "3b0", "3b2"), ("甲", "2r2", "2r0")]
