import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.core import disk
from federation.jobs.models import Job
from federation.operations import health, services
from federation.operations.backups import nightly
from federation.operations.tables import JobTable
from federation.site.permissions import Can
from federation.site.public_url.queries import public_url
from federation.web.panels import status_panels
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, perform


@never_cache
def health_report(request: HttpRequest) -> HttpResponse:
    report = health.report()
    return JsonResponse(report, status=200 if report["ok"] else 503)


@allowed(Can.SEE_STAFF_PAGES)
def status(request: UserRequest) -> HttpResponse:
    context = {
        "panels": status_panels.collect(),
        "schedule": health.schedule(),
        "broker": health.broker(),
        "disk": disk.room(),
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "public_url": public_url(),
        "backups_kept": settings.BACKUPS_KEPT,
        "backups": [(path.name, path.stat().st_size) for path in nightly.archives()[:3]],
    }
    table = JobTable(request, health.unfinished_jobs())
    return table_page(request, table, "federation/operations/status.html", **context)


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
