"""Posts every form of routes.txt twice, and once more from a page that was opened before."""

from datetime import UTC, datetime, time

import pytest

from tests.access import cast
from tests.access.forms_walk import Walk, undone
from tests.access.routes import RULES

pytestmark = pytest.mark.slow


def test_every_form_survives_a_second_tap_and_a_second_person(world, time_machine):
    time_machine.move_to(datetime.combine(cast.TODAY, time(4), UTC))
    walk = Walk(world)
    for rule in RULES:
        if rule.method == "POST" and rule.who != "nobody" and not rule.path.startswith("/api/"):
            with undone():
                walk.twice_and_stale(rule)
            with undone():
                walk.over_a_colleagues_edit(rule)
    assert dict(walk.faults) == {}
    assert len(walk.acted) > 45 and len(walk.merged) >= 6, (len(walk.acted), walk.merged)
