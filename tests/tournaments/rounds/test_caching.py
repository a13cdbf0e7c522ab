"""The live pages with their memories on."""

from tests.hall import Hall
from tournaments.reports.remembering import Memory
from tournaments.rounds import watching


def test_a_card_is_drawn_again_for_its_own_result_and_a_section_for_any(club, client, settings, monkeypatch):
    settings.PAGE_CACHE_SECONDS = 300
    for name in ("_plays", "_sections", "_pages", "_panels"):
        monkeypatch.setattr(watching, name, Memory(10))
    monkeypatch.setattr(watching, "PLAY_SECONDS", 0)
    (section,) = club.announce()
    hall = Hall(club.organiser, section).enter(range(1, 5)).draw()
    own, other = hall.publish()
    page = hall.sheet.play.get_absolute_url()
    card = f"{page}players/{own.red.no}/"
    assert "Won" not in client.get(card).text and "2 : 0" not in client.get(page).text
    hall.tap(other, "1-0")
    assert "2 : 0" in client.get(page).text
    assert not client.get(card).templates
    hall.tap(own, "1-0")
    assert "<b>Won</b>" in client.get(card).text
