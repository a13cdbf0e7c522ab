import unicodedata

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from federation.register.models import Award
from federation.web.views import UserRequest, allowed, pdf_download
from titles.applications.progress import validity_today
from titles.certificates import services
from titles.certificates.documents import certificate_facts, certificate_pdf
from titles.certificates.models import Certificate
from titles.norms.models import Norm


@require_POST
@allowed()
def issue(request: UserRequest, kind: str, pk: str) -> HttpResponse:
    subject: Award | Norm = get_object_or_404(Award, pk=pk) if kind == "title" else get_object_or_404(Norm, pk=pk)

    def make() -> tuple[bytes, str]:
        certificate = services.issue(request.user, subject)
        return certificate_pdf(certificate), certificate.number

    return pdf_download(request, make, subject.player.get_absolute_url())


def find(request: HttpRequest) -> HttpResponse:
    query = unicodedata.normalize("NFKC", request.GET.get("q", "")[:100]).strip().upper()
    if found := Certificate.objects.filter(number=query).first():
        return redirect(found)
    return render(request, "titles/certificates/certificate.html", {"query": query})


def verify(request: HttpRequest, number: str) -> HttpResponse:
    found = Certificate.objects.filter(number=number).first()
    if found is None:
        return render(request, "titles/certificates/certificate.html", {"query": number}, status=404)
    context: dict[str, object] = {"certificate": found, "facts": certificate_facts(found)}
    context["has_old_name"] = found.has_old_name and not found.player.kept.is_erased
    if found.player.kept.is_hidden:
        # Numbers can be guessed. Whoever holds the paper needs no more than this to check it.
        context["masked_name"] = found.name if found.player.kept.is_erased else found.name[:1] + "＊＊"
    elif found.event_name:
        context["event_name"] = found.event_name
    if found.norm:
        context["step"] = validity_today(found.norm)
    return render(request, "titles/certificates/certificate.html", context)
