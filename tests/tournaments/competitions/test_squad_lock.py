"""A squad is checked before the write lock is taken, and again if anything has changed by then."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from federation.audit import services as audit
from federation.imports import running
from tests.club import pupil
from tests.forms import form_on
from tests.importing import confirm, preview_of
from tests.paid import Paid
from tests.world import text_of
from tournaments.competitions.services import entries
from tournaments.entering.models import Answer, Question
from tournaments.entering.services.questions import save_question
from tournaments.payments.models import Charge

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks only the competition.")


def preview(paid, client, first, count):
    lines = ["姓名,性别,单位,教练意见", *(f"纪云{chr(0x5000 + n)},女,江苏,可以" for n in range(first, first + count))]
    return preview_of(client, f"{paid.competition.desk_url}squad/", text="\n".join(lines), section=paid.cheap.pk)


def after_the_check(monkeypatch, act):
    check = running.check_ahead

    def check_and_be_overtaken(*args):
        checked = check(*args)
        act()
        return checked

    monkeypatch.setattr(running, "check_ahead", check_and_be_overtaken)


@pytest.mark.slow
def test_under_the_lock_a_squad_with_fees_and_answers_is_only_written(club, client_of, monkeypatch):
    paid, desk, counts, began = Paid(club), client_of(club.organiser), [], []
    save_question(club.organiser, Question(competition=paid.competition, label="教练意见"))

    def tap():
        audit.record(club.organiser, audit.TAP, paid.competition)
        began.append(len(connection.queries))

    after_the_check(monkeypatch, tap)
    for first, count in ((0, 4), (4, 100)):
        form = form_on(desk, preview(paid, desk, first, count).request["PATH_INFO"])
        with CaptureQueriesContext(connection):
            form.post()
            locked = [each["sql"] for each in connection.queries[began[-1] :]]
        assert not any('"pinyin_key" IN' in sql for sql in locked)
        counts.append(sum(not sql.startswith("INSERT") for sql in locked))
    assert counts[1] <= counts[0] and Answer.objects.count() == Charge.objects.count() == 104
    paid.check()


def test_a_place_that_is_taken_between_the_check_and_the_lock_is_not_given_twice(club, client_of, monkeypatch):
    paid, desk = Paid(club, places=2), client_of(club.organiser)
    after_the_check(monkeypatch, lambda: entries.enter(club.organiser, paid.cheap, pupil("A")))
    assert "Something has changed" in text_of(confirm(desk, preview(paid, desk, 0, 2)))
    assert paid.cheap.entries.count() == 1
