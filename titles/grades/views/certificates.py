from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from federation.core.pdf import unprintable
from federation.jobs.printing import as_pdf, path_of
from federation.register.models import Player
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, download, form_page, pdf_download, saved
from titles.certificates import grade_design
from titles.grades import queries
from titles.grades.forms import BatchForm, DesignForm
from titles.grades.models import CertificateBatch
from titles.grades.services import printing
from tournaments.events.models import Event


@allowed(Can.DECIDE_TITLES)
def edit_design(request: UserRequest) -> HttpResponse:
    def submit(form: DesignForm) -> str:
        printing.save_design(request.user, form.instance, form.pictures)
        return saved(request, request.path)

    form = bind(DesignForm, request, instance=grade_design.design_in_force())
    return form_page(request, form, submit, "titles/grades/design.html")


@allowed(Can.DECIDE_TITLES)
def sample(request: UserRequest) -> HttpResponse:
    """Its number is all zeros, which no certificate has."""
    design, today = grade_design.design_in_force(), timezone.localdate()
    number = grade_design.prefix_on(design, today) + "0" * design.digits
    page = grade_design.page(design, number, "某某某", "八级棋士", "样张", today)
    text_only, back = "text" in request.GET, reverse("certificate_design")
    return pdf_download(request, lambda: (as_pdf(grade_design.document(design, [page], text_only)), "sample"), back)


@allowed(Can.DECIDE_TITLES)
def start_batch(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def submit(form: BatchForm) -> str:
        return reverse("certificate_batch", args=[printing.start(request.user, form.instance).pk])

    form = bind(BatchForm, request, instance=CertificateBatch(event=event))
    return form_page(
        request, form, submit, "titles/grades/print.html", name=str(queries.competition_of(event) or event)
    )


@allowed(Can.DECIDE_TITLES)
def batch(request: UserRequest, pk: int) -> HttpResponse:
    job = printing.job_of(get_object_or_404(CertificateBatch, pk=pk))
    found = CertificateBatch.objects.get(pk=pk)  # after the job, which may just have filled it
    left_out = [
        (player, [f"U+{ord(character):04X}" for character in unprintable(player.name)])
        for player in Player.objects.filter(pk__in=found.unprintable)
    ]
    context = {
        "batch": found,
        "job": job,
        "is_made": path_of(found.file_key).exists(),
        "left_out": left_out,
        "name": queries.competition_of(found.event) or found.event,
    }
    return render(request, "titles/grades/batch.html", context)


@allowed(Can.DECIDE_TITLES)
def batch_file(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(CertificateBatch, pk=pk)
    if not (path := path_of(found.file_key)).exists():
        raise Http404
    return download(path.read_bytes(), f"{found.event.code}-certificates.pdf")
