from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from federation.views.base import UserRequest, allowed
from tournaments import queries
from tournaments.comparison import of_results
from tournaments.models import DRAFT_JSON
from tournaments.views.base import event_for

SHOWN = 100


@allowed()
def ask(request: UserRequest, pk: int, upload_pk: int) -> HttpResponse:
    """What bringing back the draft from before an upload would change."""
    event, _standing = event_for(request, pk, editing=True)
    upload, report = (
        get_object_or_404(event.uploads, pk=upload_pk, replaced__isnull=False),
        queries.latest_report(event),
    )
    changes = list(of_results(report.draft, DRAFT_JSON.validate_python(upload.replaced)))
    context = {
        "event": event,
        "report": report,
        "upload": upload,
        "count": len(changes),
        "differences": changes[:SHOWN],
    }
    return render(request, "tournaments/restore.html", context)
