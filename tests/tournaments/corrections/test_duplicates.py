from datetime import date

import pytest
from django.urls import reverse

from federation.jobs.models import Job
from tests.tournaments.corrections.steps import as_newcomer, record, work
from tests.world import load, player, round_robin, text_of, with_row
from tournaments.corrections import similarity
from tournaments.corrections.queries import likely_duplicates
from tournaments.corrections.services import duplicates


def queue():
    duplicates.find_duplicates()
    return [(pair.first.public_id, pair.second.public_id) for pair in likely_duplicates()]


@pytest.mark.parametrize("chunk", [1, 3, 1000])
def test_the_strongest_evidence_comes_first(world, monkeypatch, chunk):
    monkeypatch.setattr(duplicates, "CHUNK", chunk)
    rows = [
        *("A1,林远,M,北京,1990-01-02", "A2,林远,M,上海,1990-01-02"),
        *("B1,陈曦,F,北京,", "B2,陳曦,F,北京,"),
        *("C1,周全,M,北京,1990-01-02", "C2,周全,M,北京,1991-01-02"),
        *("D1,吴桐,M,北京,", "D2,吴桐,F,北京,"),
        *("E1,章华,M,北京,2001-05-06", "E2,张华,M,上海,2001-05-06"),
    ]
    load("players", "\n".join(["id,name,sex,unit,birth_date", *rows]))
    assert queue() == [("A1", "A2"), ("E1", "E2"), ("B1", "B2")]


def test_a_common_name_in_one_unit_is_no_evidence():
    namesakes = [similarity.Record(key, "zhangwei", "张伟", "M", None, key % 30) for key in range(5000)]
    assert list(similarity.pairs_among(namesakes, {})) == []


@pytest.mark.slow
def test_two_who_met_leave_the_queue(world):
    world.approve(world.event(), as_newcomer([2, 3, *range(5, 13)], 1))
    assert queue() == [("00002", "X1")]
    draft = with_row(round_robin([1, 2, 3, 4, 5, *range(7, 13)]), 1, id="X1", name=player(2).name, unit="上海")
    world.approve(world.event(date(2024, 4, 10)), draft)
    assert queue() == []


def test_a_dismissed_pair_stays_out(world, client_of):
    load("players", "id,name,sex,unit\nX1,温柏川,M,北京")
    officer = client_of(world.rating_officer)
    officer.post(reverse("search_duplicates"))
    work()
    assert "Same name, borne by 2" in text_of(officer.get(reverse("duplicates")))
    officer.post(reverse("dismiss_duplicate", args=[record("X1").pk, player(1).pk]))
    assert queue() == []


def test_the_register_is_searched_once_a_week(world, time_machine):
    for days in (0, 6, 2):
        time_machine.shift(days * 86_400)
        duplicates.search_weekly()
        work()
    assert Job.objects.filter(kind="duplicates").count() == 2
