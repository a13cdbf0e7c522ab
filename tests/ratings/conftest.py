from datetime import date

import pytest

from tests.snapshots import reused
from tests.world import round_robin


@pytest.fixture
def season(world, time_machine):
    """The list 2024-07, after one round robin of three men and a woman. She wins it."""
    time_machine.move_to("2024-07-10")
    return one_list(world)


@reused
def one_list(world):
    world.approve(world.event(date(2024, 3, 10), code="SPRING"), round_robin([14, 3, 4, 1]))
    world.publish("2024-07")
    return world
