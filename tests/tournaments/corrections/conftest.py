from datetime import UTC, date, datetime

import pytest

from tests.snapshots import reused
from tests.world import round_robin


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(datetime(2025, 7, 10, 4, tzinfo=UTC))


@pytest.fixture
def spring(world):
    return three_lists(world)


@reused
def three_lists(world):
    """Three published lists. Players 1-4 meet in SPRING; 1 and 4 then meet 6 and 7, and 6 meets 9, 11 and 12."""
    event = world.event(date(2024, 3, 10), code="SPRING")
    world.approve(event, round_robin(range(1, 5)))
    world.approve(world.event(date(2024, 9, 10), code="AUTUMN", name="秋季赛"), round_robin([1, 6, 7, 4]))
    world.approve(world.event(date(2025, 3, 10), code="LATER", name="迎春赛"), round_robin([6, 9, 11, 12]))
    for name in ("2024-07", "2025-01", "2025-07"):
        world.publish(name)
    return event
