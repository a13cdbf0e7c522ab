from datetime import UTC, datetime

import pytest


@pytest.fixture(autouse=True)
def on(time_machine):
    """Moves to noon of a day. Every test starts on 2024-05-01."""

    def move(day):
        time_machine.move_to(datetime.fromisoformat(day).replace(hour=4, tzinfo=UTC))

    move("2024-05-01")
    return move
