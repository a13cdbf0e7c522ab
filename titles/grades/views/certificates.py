from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from federation import uploads
from federation.access import Can
from federation.models import Player
from federation.pdf import unprintable
from federation.views.base import UserRequest, allowed, bind, download, form_page, saved
from titles.grades import documents, printing, queries
from titles.grades.forms import BatchForm, DesignForm
from titles.models import CertificateBatch
from titles.views.base import pdf_download
from tournaments.models import Event


@allowed(Can.DECIDE_TITLES)
def edit_design(request: UserRequest) -> HttpResponse:
    def submit(form: DesignForm) -> str:
        printing.save_design(request.user, form.instance, form.pictures)
        return saved(request, request.path)

    form = bind(DesignForm, request, instance=documents.design_in_force())
    return form_page(request, form, submit, "grades/design.html")


@allowed(Can.DECIDE_TITLES)
def sample(request: UserRequest) -> HttpResponse:
    """Its number is all zeros, which no certificate has."""
    design, today = documents.design_in_force(), timezone.localdate()
    number = documents.prefix_on(design, today) + "0" * design.digits
    page = documents.page(design, number, "某某某", "八级棋士", "样张", today)
    text_only, back = "text" in request.GET, reverse("certificate_design")
    return pdf_download(request, lambda: (documents.render(design, [page], text_only), "sample"), back)


@allowed(Can.DECIDE_TITLES)
def start_batch(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def submit(form: BatchForm) -> str:
        return reverse("certificate_batch", args=[printing.start(request.user, form.instance).pk])

    form = bind(BatchForm, request, instance=CertificateBatch(event=event))
    return form_page(request, form, submit, "grades/print.html", name=str(queries.meeting_of(event) or event))


@allowed(Can.DECIDE_TITLES)
def batch(request: UserRequest, pk: int) -> HttpResponse:
    job = printing.job_of(get_object_or_404(CertificateBatch, pk=pk))
    found = CertificateBatch.objects.get(pk=pk)  # after the job, which may just have filled it
    left_out = [
        (player, [f"U+{ord(character):04X}" for character in unprintable(player.name)])
        for player in Player.objects.filter(pk__in=found.unprintable)
    ]
    context = {"batch": found, "job": job, "left_out": left_out, "name": queries.meeting_of(found.event) or found.event}
    return render(request, "grades/batch.html", context)


@allowed(Can.DECIDE_TITLES)
def batch_file(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(CertificateBatch.objects.exclude(file=""), pk=pk)
    return download(uploads.content(found.file), f"{found.event.code}-certificates.pdf")
