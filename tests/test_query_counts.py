"""A page takes a fixed number of queries, however much data there is."""

from datetime import date

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.world import load, round_robin

PUBLIC = {
    "/": 0,
    "/lists/": 0,
    "/lists/2024-07/": 0,
    "/lists/2024-07/?show=units": 0,
    "/lists/2024-07/?show=gains": 0,
    "/lists/2024-07/?show=new": 0,
    "/players/?q=w": 0,
    "/players/00001/": 0,
    "/players/00001/games/": 0,
    "/players/00001/2024-07/": 0,
    "/events/": 0,
    "/events/E0/": 0,
    "/events/E0/?show=crosstable": 0,
    "/events/E0/?show=rounds": 0,
    "/units/": 0,
    "/units/北京/": 0,
    "/rules/": 0,
    "/feed.atom": 0,
    "/events.ics": 0,
    "/titles/": 0,
    "/open/": 0,
    "/open/ladder/": 0,
    "/open/events/": 0,
    "/players/PA/": 0,
    "/lists/2024-07/revisions/2/": 0,
    "/api/v1/players": 0,
    "/api/v1/events": 0,
    "/api/v1/events/E0": 0,
    "/api/v1/lists/2024-07/entries": 0,
    "/api/v1/titles/awards": 0,
}
DESK = {
    "/desk/": 0,
    "/desk/events/": 0,
    "/desk/periods/": 0,
    "/desk/register/": 0,
    "/desk/register/arbiters/": 0,
    "/desk/accounts/": 0,
    "/desk/audit/": 0,
    "/desk/titles/": 0,
    "/desk/grades/": 0,
    "/desk/open/": 0,
    "/desk/ladder/": 0,
    "/desk/corrections/": 0,
    "/desk/corrections/complaints/": 0,
    "/desk/corrections/duplicates/": 0,
}


def counts(client, paths):
    found = {}
    for path in paths:
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        found[path] = len(queries)
    return found


def test_query_counts_are_fixed(world, club, client, client_of, time_machine):
    time_machine.move_to("2025-07-10")
    staff = client_of(world.admin)
    world.approve(world.event(code="E0"))
    for last_day in (date(2024, 2, 1), date(2024, 2, 10)):  # the second revises the list
        world.approve(world.event(last_day), round_robin([1, 2, 3, 4 * last_day.day // 10 + 4]))
        world.publish("2024-07")
    club.hold("O", "A>B")
    club.start("ABCDEF")
    site = club.site()
    club.post(site, "A>B")
    world.approve(world.event(date(2024, 9, 1)), round_robin([1, 2, 3, 8]))
    world.event(date(2025, 6, 20))
    few = counts(client, PUBLIC) | counts(staff, DESK)

    load("players", "\n".join(["id,name,sex,unit", *(f"X{n},王{n},M,北京" for n in range(30))]))
    for number, last_day in enumerate([date(2024, 4, 1), date(2024, 10, 1), date(2025, 2, 1), date(2025, 6, 15)]):
        world.approve(world.event(last_day), round_robin([1, *range(2, 5), *range(5 + number, 9 + number)]))
        world.event(date(2025, 6, 21 + number))
        world.user(f"user{number}")
        club.hold(f"O{number}", "A>C A=D E<F", last_day)
        club.post(site, "A>C A=D E<F C>D")
        club.announce()
        club.night()
    for name in ("2024-07", "2025-01", "2025-07"):
        world.publish(name)
    many = counts(client, PUBLIC) | counts(staff, DESK)
    print({path: max(few[path], many[path]) for path in few})
    assert {path: (few[path], many[path]) for path in few if many[path] > few[path]} == {}
    assert {path: count for path, count in few.items() if count > (PUBLIC | DESK)[path]} == {}
