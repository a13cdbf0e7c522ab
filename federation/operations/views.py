import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.core import disk
from federation.jobs.models import Job
from federation.operations import health, services
from federation.operations.backups import nightly
from federation.site.permissions import Can
from federation.site.public_url.queries import public_url
from federation.web.panels import status_panels
from federation.web.views import UserRequest, allowed, page_of, perform

# By the first word of a job's kind.
JOB_NAMES = {
    "mail": gettext_lazy("Sending an e-mail"),
    "close": gettext_lazy("Working a list out"),
    "list": gettext_lazy("Making a list's files"),
    "inactivity": gettext_lazy("Warning inactive players"),
    "verify": gettext_lazy("Verifying the lists"),
    "preview": gettext_lazy("Working out a correction's effect"),
    "revise": gettext_lazy("Revising the lists"),
    "duplicates": gettext_lazy("Looking for duplicate records"),
    "replay": gettext_lazy("Updating open or ladder ratings"),
    "print": gettext_lazy("Making a long PDF"),
    "erasure": gettext_lazy("Finishing an erasure"),
    "backup": gettext_lazy("Nightly backup"),
}


@never_cache
def health_report(request: HttpRequest) -> HttpResponse:
    report = health.report()
    return JsonResponse(report, status=200 if report["ok"] else 503)


@allowed(Can.SEE_STAFF_PAGES)
def status(request: UserRequest) -> HttpResponse:
    page = page_of(request, health.unfinished_jobs().order_by("pk"))
    context = {
        "page": page,
        "panels": status_panels.collect(),
        "jobs": [(job, JOB_NAMES.get(job.kind.partition("-")[0], job.kind)) for job in page.items],
        "schedule": health.schedule(),
        "broker": health.broker(),
        "disk": disk.room(),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "public_url": public_url(),
        "backups_kept": settings.BACKUPS_KEPT,
        "backups": [(path.name, path.stat().st_size) for path in nightly.archives()[:3]],
    }
    return render(request, "federation/operations/status.html", context)


@require_POST
@allowed(Can.ADMINISTER)
def retry_job(request: UserRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    return perform(request, lambda: services.retry(request.user, job), _("Saved."), "status")


def server_error(request: HttpRequest) -> HttpResponse:
    """It is drawn without the request, whose context would need the database."""
    if disk.caused(sys.exception()):
        return HttpResponse(render_to_string("503.html", {"is_full": True}), status=507)
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "30"})
    return HttpResponse(render_to_string("500.html"), status=500)
