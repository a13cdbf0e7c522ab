from collections import defaultdict

from django.http import HttpRequest
from django.utils import timezone

from federation.access import Can, can
from federation.extensions import Panel
from federation.models import Player, User
from federation.queries import titles_by_code
from ratings import queries
from ratings.engine.records import Kind
from ratings.models import Entry, LedgerLine, Result
from ratings.views.periods import awaiting_revision


def desk_panel(user: User) -> Panel | None:
    if not can(user, Can.CLOSE_PERIODS) or not (period := queries.next_period()):
        return None
    context = {
        "period": period,
        "has_ended": timezone.localdate() > period.last_day,
        "draft": queries.pending(period),
        "stale": awaiting_revision(),
    }
    return Panel("ratings/desk_panel.html", context)


def player_panel(request: HttpRequest, player: Player) -> Panel:
    """The change sheet, one section for each list."""
    revisions = list(queries.current_revisions())
    entries = {entry.revision_id: entry for entry in Entry.objects.filter(revision__in=revisions, player=player)}
    ledger = LedgerLine.objects.filter(revision__in=revisions, player=player).order_by("pk")
    results = Result.objects.filter(is_current=True, code__in={line.source for line in ledger})
    names, titles = dict(results.values_list("code", "name")), titles_by_code()
    lines = defaultdict(list)
    for line in ledger:
        lines[line.revision_id].append((line, (names if line.kind == Kind.EVENT else titles).get(line.source, "")))

    sheets, before = [], None
    for revision in revisions:
        entry = entries.get(revision.pk)
        rating = entry.rating if entry else None
        if rating is not None or before is not None:
            total = (before or 0) * 100 + sum(line.change for line, _name in lines[revision.pk])
            sheets.append(
                {"revision": revision, "entry": entry, "before": before, "lines": lines[revision.pk], "total": total}
            )
        before = rating
    latest = revisions[-1] if revisions else None
    context = {"latest": latest, "entry": entries.get(latest.pk) if latest else None, "sheets": sheets[::-1]}
    return Panel("ratings/player_panel.html", context)
