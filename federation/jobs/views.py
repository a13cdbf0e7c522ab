import hashlib
import time
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.jobs import printing
from federation.jobs.models import Job
from federation.jobs.printing import Document
from federation.web.views import download

LONGEST_WAIT_SECONDS = 300


def file_download(request: HttpRequest, make: Callable[[], bytes | Document], filename: str) -> HttpResponse:
    """A long document's address waits for its job. With `?progress`, it leads to a page that follows the job."""
    # The caller has checked who may use this address, so a job is shown only at the address that started it.
    owner = hashlib.sha256(request.path.encode()).hexdigest()[:16]
    if key := request.GET.get("job", ""):
        job = Job.objects.filter(kind="print", key=key, key__startswith=owner).last()
        if job is None:
            raise Http404
        is_made = printing.path_of(key).exists()
        if is_made and "file" in request.GET:
            return download(printing.path_of(key).read_bytes(), filename)
        return render(request, "federation/jobs/printing.html", {"job": job, "is_made": is_made, "filename": filename})
    document = make()
    if isinstance(document, bytes):
        return download(document, filename)
    if len(document.parts) == 1:
        return download(printing.as_pdf(document), filename)
    key = printing.request(document, owner)
    if "progress" not in request.GET and _wait_for(key):
        return download(printing.path_of(key).read_bytes(), filename)
    return redirect(f"{request.path}?job={key}")


def _wait_for(key: str) -> bool:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not printing.path_of(key).exists():
        job = Job.objects.filter(kind="print", key=key).latest("pk")
        if job.state == Job.State.FAILED:
            raise RefusalError(f"{_('The PDF was not made.')} {job.error}")
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True
