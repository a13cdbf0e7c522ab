import pytest
from selectolax.lexbor import LexborHTMLParser

from ratings.ladder.services import games
from tests.club import ladder


@pytest.fixture
def disputed(club, game):
    red, black = club.account("A"), club.account("B")
    games.report(red, game, 2)
    games.dispute(black, game)
    return game, red, black


def test_the_first_player_cannot_clear_a_dispute(disputed):
    played, red, black = disputed
    for score in (2, 0, 2, 1):
        games.report(red, played, score)
        assert (played.state, played.score) == ("disputed", score)
    games.report(black, played, 1)
    assert played.state == "rated" and ladder() == {"A": 1000, "B": 1000}


def test_after_a_dispute_no_button_is_out_to_concede_the_game(disputed, client_of):
    played, _red, black = disputed
    page = LexborHTMLParser(client_of(black).get(played.room.get_absolute_url()).text)
    assert len(page.css("#seat button")) == len(page.css("#seat details:not([open]) button")) == 1
