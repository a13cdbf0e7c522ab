import pytest

from tests.ratings.ladder.helpers import seat


@pytest.fixture
def game(club):
    """A has Red against B."""
    club.start("AB")
    seat(club, night := club.night(), "AB")
    return night.games.get()
