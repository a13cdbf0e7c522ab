"""An officer looks over this summary before signing a list off."""

from collections import defaultdict
from heapq import nlargest
from typing import Any

from ratings.national import queries
from ratings.national.closing.computation import Content
from ratings.national.engine.records import ChangeLine, Kind
from ratings.national.models import Highlights, LedgerLine, ListEntry, Revision

MOVERS = 10
SHOWN = 100
KINDS = [kind for kind in Kind if kind is not Kind.EVENT]


def highlights_of(revision: Revision, content: Content) -> Highlights:
    lines: dict[Kind, list[ChangeLine]] = defaultdict(list)
    for line in content.ledger:
        lines[line.kind].append(line)
    players = {
        kind.value: [line.player for line in nlargest(SHOWN, lines[kind], key=lambda line: line.change)]
        for kind in KINDS
    }
    moved = [row for row in content.rows if row.change]
    for name, sign in (("gains", 1), ("losses", -1)):
        sizes = ((sign * (row.change or 0), row.rating, row.player_id) for row in moved)
        players[name] = [player for size, _rating, player in nlargest(MOVERS, sizes) if size > 0]
    return Highlights(revision=revision, players=players, counts={kind.value: len(lines[kind]) for kind in KINDS})


def summarise(revision: Revision) -> dict[str, Any]:
    summary = {"revision": revision, "events": len(revision.inputs.get("results", ()))}
    published = queries.published(revision.period)
    if published and published != revision:
        return summary  # its differences from the published list are in a panel
    players, counts = revision.highlights.players, revision.highlights.counts
    entries = ListEntry.objects.filter(revision=revision)
    lines = LedgerLine.objects.filter(revision=revision).select_related("player__unit").order_by("-change", "player")
    return {
        **summary,
        "gains": entries.filter(player__in=players["gains"]).order_by("-change", "position"),
        "losses": entries.filter(player__in=players["losses"]).order_by("change", "position"),
        **{
            kind.value: {"count": counts[kind], "rows": lines.filter(kind=kind, player__in=players[kind])}
            for kind in KINDS
        },
    }
