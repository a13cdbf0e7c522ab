import hashlib
import time
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from federation.errors import RefusalError
from federation.models import Job
from federation.printing import documents
from federation.printing.documents import Document
from federation.views.base import download

LONGEST_WAIT_SECONDS = 300


def file_download(request: HttpRequest, make: Callable[[], bytes | Document], filename: str) -> HttpResponse:
    """A long document's address waits for its job. With `?progress`, it leads to a page that follows the job."""
    # The caller has checked who may use this address, so a job is shown only at the address that started it.
    owner = hashlib.sha256(request.path.encode()).hexdigest()[:16]
    if key := request.GET.get("job", ""):
        job = Job.objects.filter(kind="print", key=key, key__startswith=owner).last()
        if job is None:
            raise Http404
        is_made = documents.path_of(key).exists()
        if is_made and "file" in request.GET:
            return download(documents.path_of(key).read_bytes(), filename)
        return render(request, "federation/printing.html", {"job": job, "is_made": is_made, "filename": filename})
    document = make()
    if isinstance(document, bytes):
        return download(document, filename)
    if len(document.parts) == 1:
        return download(documents.as_pdf(document), filename)
    key = documents.request(document, owner)
    if "progress" not in request.GET and _wait_for(key):
        return download(documents.path_of(key).read_bytes(), filename)
    return redirect(f"{request.path}?job={key}")


def _wait_for(key: str) -> bool:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not documents.path_of(key).exists():
        job = Job.objects.filter(kind="print", key=key).latest("pk")
        if job.state == Job.State.FAILED:
            raise RefusalError(f"{_('The PDF was not made.')} {job.error}")
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True
