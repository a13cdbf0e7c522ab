"""A page takes a fixed number of queries, however much data there is."""

from datetime import date

import pytest

from tests.query_counts import counts
from tests.world import load, round_robin

PUBLIC = {
    "/": 14,
    "/lists/": 4,
    "/lists/2024-07/": 9,
    "/lists/2024-07/?show=units": 9,
    "/lists/2024-07/?show=gains": 9,
    "/lists/2024-07/?show=new": 7,
    "/players/?q=w": 12,
    "/players/00001/": 38,
    "/players/00001/games/": 10,
    "/players/00001/2024-07/": 13,
    "/events/": 4,
    "/events/E0/": 22,
    "/events/E0/?show=crosstable": 17,
    "/events/E0/?show=rounds": 17,
    "/units/": 3,
    "/units/北京/": 14,
    "/rules/": 7,
    "/feed.atom": 7,
    "/events.ics": 2,
    "/titles/": 5,
    "/lists/2024-07/revisions/2/": 6,
    "/api/v1/players": 4,
    "/api/v1/events": 2,
    "/api/v1/events/E0": 15,
    "/api/v1/lists/2024-07/entries": 2,
    "/api/v1/titles/awards": 1,
}
DESK = {
    "/desk/": 60,
    "/desk/competitions/": 8,
    "/desk/periods/": 19,
    "/desk/register/": 15,
    "/desk/register/arbiters/": 9,
    "/desk/accounts/": 11,
    "/desk/audit/": 10,
    "/desk/titles/": 11,
    "/desk/grades/": 8,
    "/desk/ladder/": 8,
    "/desk/corrections/": 8,
    "/desk/corrections/complaints/": 8,
    "/desk/corrections/duplicates/": 9,
}


@pytest.mark.slow
def test_query_counts_are_fixed(world, club, client, client_of, time_machine):
    time_machine.move_to("2025-07-10")
    staff = client_of(world.admin)
    world.approve(world.event(code="E0"))
    world.publish("2024-07")
    world.approve(world.event(date(2024, 2, 1)), round_robin([1, 6, 7, 12]))
    world.publish("2024-07")
    world.approve(world.event(date(2024, 9, 1)), round_robin([1, 2, 3, 8]))
    world.event(date(2025, 6, 20))
    few = counts(client, PUBLIC) | counts(staff, DESK)

    load("players", "\n".join(["id,name,sex,unit", *(f"X{n},王{n},M,北京" for n in range(30))]))
    for number, last_day in enumerate([date(2024, 4, 1), date(2024, 10, 1), date(2025, 2, 1), date(2025, 6, 15)]):
        world.approve(world.event(last_day), round_robin([1, *range(2, 5), *range(5 + number, 9 + number)]))
        world.event(date(2025, 6, 21 + number))
        world.user(f"user{number}")
        club.announce()
        club.night()
    for name in ("2024-07", "2025-01", "2025-07"):
        world.publish(name)
    many = counts(client, PUBLIC) | counts(staff, DESK)
    assert {path: (few[path], many[path]) for path in few if many[path] > few[path]} == {}
    assert {path: count for path, count in few.items() if count > (PUBLIC | DESK)[path]} == {}
