import pytest

from tournaments.events.models import Event


@pytest.mark.parametrize(
    ("minutes", "increment", "words"),
    [(20, 5, "20 min + 5 s"), (20, 0, "20 min each"), (20, None, "20 min each"), (None, None, "")],
)
def test_a_time_control_names_an_increment_only_if_there_is_one(minutes, increment, words):
    assert Event(minutes=minutes, increment=increment).time_control == words
