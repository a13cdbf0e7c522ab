"""The log's page neither reads nor counts the whole log."""

from federation.audit import services as audit
from federation.audit import tables
from federation.audit.models import AuditEntry
from tests.query_counts import counts
from tests.world import text_of


def test_a_long_log_offers_every_action_and_takes_no_more_queries(world, client_of, monkeypatch):
    monkeypatch.setattr(tables, "LEAP", 3)
    monkeypatch.setattr(tables, "MAX_EXPORTED", 100)
    admin, found = client_of(world.admin), []
    for more in (10, 200):
        AuditEntry.objects.bulk_create(audit.entry(world.admin, audit.TAP, world.host) for _row in range(more))
        found += counts(admin, ["/desk/audit/"]).values()
    page = admin.get("/desk/audit/")
    offered = [action for action, _words in page.context["table"].filters.filters["action"].extra["choices"]]
    assert sorted(offered) == sorted(set(AuditEntry.objects.values_list("action", flat=True)))
    assert found[1] <= found[0] and "More than 100" in text_of(page)
