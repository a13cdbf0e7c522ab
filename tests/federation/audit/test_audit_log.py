from datetime import timedelta

import pytest
from django.utils import timezone, translation

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.jobs.models import Job
from federation.operations import services as operations
from tests.world import load, player, text_of


@pytest.fixture
def search(world, client_of):
    client = client_of(world.title_officer)

    def found(**terms):
        return [(each.action, each.subject) for each in client.get("/desk/audit/", terms).context["table"].shown.items]

    return found


def test_a_bulk_import_is_recorded_with_each_change_that_it_made(world, search, client_of):
    load("players", "id,name,sex,unit\n00001,温改名,M,北京\n00002,邵岱帆,M,上海\nN1,新人,F,北京")
    load("arbiters", "id,name,grade,valid_until\nA3,郑云帆,national,2099-12-31")
    arrival = ["Recorded a title", "Added a player"]
    assert (
        search(q="00001")
        == search(q="温柏川")
        == [("Changed a player", str(player(1)))] + [(a, "温柏川") for a in arrival]
    )
    assert [action for action, _subject in search(q="00002")] == arrival
    assert [action for action, _subject in search(q="A3")] == ["Changed an arbiter", "Added an arbiter"]
    counts = AuditEntry.objects.filter(action="Imported a register file")[1].details
    assert (counts["new"], counts["changed"], counts["same"]) == (1, 1, 1)
    assert "温柏川 → 温改名" in text_of(client_of(world.admin).get("/desk/audit/?q=00001"))


def test_search_by_person_reason_action_and_day(world, search, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=10))
    audit.record(world.deputy, "Changed a player", player(3), "来信更正")
    entry, today = [("Changed a player", str(player(3)))], timezone.localdate()
    assert search(q="deputy") == search(q="来信") == search(action="Changed a player") == search(since=today) == entry
    assert search(q="来信", until=today) == search(q="来信", since="0001-01-01", until="9999-12-31") == entry
    assert search(q="来信", until=today - timedelta(1)) == search(q="%") == search(since="soon") == []


def test_a_job_is_named_in_words(world):
    with translation.override("zh-hans"):
        operations.retry(world.admin, Job.objects.create(kind="close", key="2024-07", available_at=timezone.now()))
    assert AuditEntry.objects.get(action="Started a job again").subject == "计算名单 2024-07"


def test_nothing_in_the_product_can_change_an_entry(world):
    entry, entries = AuditEntry.objects.first(), AuditEntry.objects.all()
    for change in (entry.save, entry.delete, entries.delete, lambda: entries.update(reason="x")):
        with pytest.raises(TypeError, match="can only be added to"):
            change()
