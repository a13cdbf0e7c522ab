from django.conf import settings
from django.core.cache import cache
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from federation.access import Can, can
from federation.extensions import Panel, desk_panels, unit_panels
from federation.models import Unit, User
from federation.queries import title_names
from federation.services import audit
from federation.views.base import page_of
from ratings import browsing, queries
from ratings.calculation import inactivity_warnings
from ratings.digests import digest
from ratings.inputs import awaiting_revision
from ratings.models import Entry, Revision


@desk_panels.register(order=30, system="national")
def desk_panel(user: User) -> Panel | None:
    if not can(user, Can.CLOSE_PERIODS) or not (period := queries.next_period()):
        return None
    context = {
        "period": period,
        "has_ended": timezone.localdate() > period.last_day,
        "draft": queries.pending(period),
        "stale": _awaiting_revision(),
    }
    return Panel("ratings/desk_panel.html", context)


def _awaiting_revision() -> list[Revision] | None:
    """The check reads every result there ever was, so its answer is kept until anything changes."""
    if not settings.PAGE_CACHE_SECONDS:
        return awaiting_revision()
    version = digest([audit.latest_changes(), *queries.current_revisions().values_list("pk", "equivalent_inputs")])
    return cache.get_or_set(f"awaiting-revision:{version}", awaiting_revision, settings.PAGE_CACHE_SECONDS)


@unit_panels.register(order=10, system="national")
def unit_panel(request: HttpRequest, unit: Unit) -> Panel | None:
    """Its rated players of today, whatever unit the list froze for them."""
    latest = queries.current_revisions().last()
    if latest is None:
        return None
    entries = Entry.objects.filter(revision=latest, player__unit=unit, rank__isnull=False)
    page = page_of(request, entries.order_by(F("rating").desc(), "public_id"), 100)
    warnings = inactivity_warnings(latest, [entry.player_id for entry in page.items])
    rows = [
        (row, warnings.get(row.entry.player_id)) for row in browsing.with_movement(page.items, latest, title_names())
    ]
    return Panel("ratings/unit_panel.html", {"latest": latest, "page": page, "rows": rows})
