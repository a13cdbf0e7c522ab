"""What an officer looks over before signing a list off."""

from typing import Any

from django.db.models import QuerySet

from ratings import queries
from ratings.engine.records import Kind
from ratings.models import Entry, LedgerLine, Revision

MOVERS = 10
SHOWN = 100


def summarise(revision: Revision) -> dict[str, Any]:
    entries = Entry.objects.filter(revision=revision)
    summary = {
        "revision": revision,
        "events": len(revision.inputs.get("results", ())),
        "rated": entries.filter(rating__isnull=False).count(),
        "listed": entries.filter(listed=True).count(),
    }
    published = queries.published(revision.period)
    if published and published != revision:
        return summary  # its differences from the published list are in a panel
    lines = LedgerLine.objects.filter(revision=revision).select_related("player__unit").order_by("-change", "player")
    return {
        **summary,
        "gains": entries.filter(change__gt=0).order_by("-change", "position")[:MOVERS],
        "losses": entries.filter(change__lt=0).order_by("change", "position")[:MOVERS],
        **{kind.value: _first(lines.filter(kind=kind)) for kind in Kind if kind is not Kind.EVENT},
    }


def _first(rows: QuerySet[Any]) -> dict[str, Any]:
    return {"count": rows.count(), "rows": rows[:SHOWN]}
