"""A section that another program pairs."""

import pytest

from tests.hall import hall_of, new_club
from tests.tournaments.competitions.helpers import approve
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.crosstable.draft import Identity
from tournaments.events.queries import latest_report
from tournaments.formats.reading import read_report
from tournaments.reports.services import drafts
from tournaments.rounds.services import files, starters

HEADER = "round,red,red_unit,black,black_unit,result\n"
FIRST = "1,温柏川,北京,林小满,金陵棋社,1-0\n1,何小禾,金陵棋社,邵岱帆,上海,0-1\n"
SECOND = "2,邵岱帆,上海,温柏川,北京,1/2-1/2\n2,林小满,金陵棋社,何小禾,金陵棋社,0-1\n"


@pytest.fixture
def hall(club, world):
    hall = hall_of(club, 2)
    lines = "林小满 女 2016-03-01\n何小禾 男 2016-04-01"
    enter_squad(club.organiser, hall.section.competition, lines, club=new_club(world, "金陵棋社"))
    return hall


def publish(hall, lines):
    data = (HEADER + lines).encode("utf-8-sig")
    upload = drafts.receive_upload(hall.arbiter, hall.section.event, "轮次.csv", data)
    report = drafts.use_upload(hall.arbiter, upload, read_report(data))
    files.publish_draft(hall.arbiter, hall.section, report.edits)


def test_its_players_are_tied_to_the_entries_and_no_table_is_invented(hall, club, client):
    publish(hall, FIRST)
    newcomer = hall.sheet.starters[2]
    assert (newcomer.name, newcomer.club, newcomer.sex, newcomer.unit) == (
        "林小满",
        "金陵棋社",
        "F",
        newcomer.entry.unit.name,
    )
    assert latest_report(hall.section.event).draft.rows[1].identity is Identity.NEWCOMER
    assert sorted(starters.numbers_of_entries(hall.section).values()) == [1, 2, 3, 4]
    assert "Round 1 · Black side against 温柏川" in text_of(client.get(f"/live/entries/{newcomer.entry_id}/"))
    approve(club, hall.section)
    assert hall.section.entries.get(name="林小满").player.birth_date.isoformat() == "2016-03-01"


def test_a_file_with_only_the_latest_round_adds_it(hall):
    publish(hall, FIRST)
    publish(hall, SECOND.replace("0-1", "1-0"))
    publish(hall, SECOND)
    assert hall.cells() == ["2r1|4b=", "1b0|3r0", "4r0|2b1", "3b1|1r="]


def test_an_upload_says_that_it_adds_a_round_and_that_it_is_not_public_yet(hall, client_of):
    desk, event = client_of(hall.arbiter), hall.section.event
    publish(hall, FIRST)
    assert "parents don’t see yet" not in text_of(desk.get(event.desk_url))
    data = (HEADER + SECOND).encode("utf-8-sig")
    upload = drafts.receive_upload(hall.arbiter, event, "轮次.csv", data)
    preview = text_of(desk.get(f"{event.desk_url}uploads/{upload.pk}/"))
    assert "the earlier rounds stay" in preview and "It replaces" not in preview
    drafts.use_upload(hall.arbiter, upload, read_report(data))
    assert "parents don’t see yet" in text_of(desk.get(event.desk_url))
