import hashlib
import time
from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from federation.core.errors import RefusalError
from federation.jobs import printing
from federation.jobs.models import Job
from federation.jobs.printing import Document
from federation.web.views import download, number_in, perform

LONGEST_WAIT_SECONDS = 300


def start_work(request: HttpRequest, start: Callable[[], Job | None]) -> HttpResponse:
    """It is for a button whose service may leave its work to a job. The same view then calls `follow_work`."""
    started: list[Job | None] = []
    response = perform(request, lambda: started.append(start()), "", request.path)
    return redirect(f"{request.path}?job={started[0].pk}") if started and started[0] else response


def follow_work(request: HttpRequest, kind: str, key: str, title: str) -> HttpResponse | None:
    """With `?job=`, the page is a progress bar until the job ends, and then tells how it went."""
    if "job" not in request.GET or not (
        job := Job.objects.filter(pk=number_in(request, "job"), kind=kind, key=key).first()
    ):
        return None
    if job.is_open:
        return render(request, "federation/jobs/working.html", {"job": job, "title": title})
    if job.state == Job.State.DONE:
        messages.success(request, _("Saved."))
    else:
        messages.error(request, "\n".join([job.error, _("It stopped there. What was done before that is saved.")]))
    return HttpResponseClientRedirect(request.path) if "HX-Request" in request.headers else redirect(request.path)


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
