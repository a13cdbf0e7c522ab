import threading

import pytest
from django.db import transaction
from django.test import RequestFactory

from federation.audit import caching
from federation.audit import services as audit
from federation.site.models import Federation
from federation.site.queries import the_federation
from tests.world import text_of


def in_a_request(work, method="get"):
    return caching.middleware(lambda request: work())(getattr(RequestFactory(), method)("/"))


def rename(world, name):
    federation = Federation.objects.get()
    federation.name = name
    audit.save(world.admin, "Changed the settings", federation, ["name"])


def name():
    return the_federation().name


def test_a_change_shows_at_once_though_nothing_clears_the_cache(world, client, django_assert_num_queries):
    rename(world, "甲协会")
    assert "甲协会" in text_of(client.get("/"))
    with django_assert_num_queries(1):
        assert "甲协会" in text_of(client.get("/"))
    rename(world, "乙协会")
    assert "乙协会" in text_of(client.get("/"))


def test_a_list_is_found_as_soon_as_it_is_published(world, client, time_machine):
    time_machine.move_to("2024-07-10")
    assert client.get("/lists/2024-07/").status_code == 404
    world.publish("2024-07")
    assert [client.get(path).status_code for path in ("/lists/2024-07/", "/lists/2024-07.csv")] == [200, 200]


@pytest.mark.parametrize("is_warm", [False, True])
def test_a_preview_sees_its_own_change_and_leaves_nothing_in_the_cache(world, is_warm):
    def preview():
        if is_warm:
            name()
        with transaction.atomic():
            rename(world, "预览")
            inside = name()
            transaction.set_rollback(True)
        return inside, name()

    rename(world, "甲协会")
    assert in_a_request(preview) == ("预览", "甲协会")
    assert in_a_request(name) == "甲协会"


def test_a_form_and_a_command_ask_the_database(world):
    assert in_a_request(lambda: caching.cached("key", lambda: 1)) == 1
    assert in_a_request(lambda: caching.cached("key", lambda: 2)) == 1
    assert in_a_request(lambda: caching.cached("key", lambda: 3), "post") == 3
    assert caching.cached("key", lambda: 4) == 4


def test_with_the_cache_off_a_page_still_reads_a_table_once(world, settings, django_assert_num_queries):
    settings.PAGE_CACHE_SECONDS = 0
    for _request in range(2):
        with django_assert_num_queries(1):
            in_a_request(lambda: [name() for _row in range(5)])


def test_concurrent_requests_share_one_computation(monkeypatch):
    monkeypatch.setattr(caching, "data_version", tuple)
    calls, answers, started = [], [], threading.Barrier(4)

    def ask():
        started.wait()
        answers.append(in_a_request(lambda: caching.cached("key", lambda: calls.append(1) or len(calls))))

    threads = [threading.Thread(target=ask) for _ in range(4)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert answers == [1] * 4
