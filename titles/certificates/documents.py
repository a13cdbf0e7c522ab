"""Each PDF carries Chinese and English side by side, whatever the language of the page."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from federation.core.numbers import with_half
from federation.core.pdf import render_pdf
from federation.jobs.printing import as_pdf
from federation.register.models import Award
from federation.site.models import Federation
from federation.site.public_url import qr_codes
from federation.web.template_tags import day
from titles.certificates import grade_design
from titles.certificates.models import Certificate
from titles.norms.bilingual import both, inline


def certificate_facts(certificate: Certificate) -> list[tuple[Any, Any]]:
    figures = certificate.figures
    facts: list[tuple[Any, Any]] = [(_("Player ID"), certificate.player.public_id)]
    if certificate.award:
        dated = [(_("Awarded on"), figures["day"])] if figures["day"] and not certificate.award.hides_day else []
        return [*facts, *dated, (_("Basis"), Award.Basis(figures["basis"]).label)]
    return [
        *facts,
        (_("Last day"), figures["day"]),
        (_("Games"), figures["games"]),
        (_("Score"), with_half(figures["score"])),
        (_("Standard score"), with_half(figures["needed"])),
        (_("Category"), f"{figures['category']} (Ra {figures['average']})"),
    ]


def certificate_pdf(certificate: Certificate) -> bytes:
    if certificate.award and grade_design.has_grade_design(certificate.award):
        return as_pdf(grade_design.certificates_document([certificate]))
    is_title = bool(certificate.award_id)
    heading = both(_("Certificate of Title") if is_title else _("Certificate of Norm"))
    data = {
        "title": f"{heading[0]} {certificate.number}",
        "heading": heading,
        "federation": Federation.objects.get().name,
        "name": certificate.name,
        "pinyin": certificate.latin_name,
        "says": both(_("holds the title of") if is_title else _("has earned a norm for the title of")),
        "awarded": both(certificate.title),
        "event": certificate.figures.get("event", ""),
        "facts": [[inline(label), inline(value)] for label, value in certificate_facts(certificate)],
        "number": [inline(_("Certificate number")), certificate.number],
        "issued": [inline(_("Issued on")), day(certificate.issued_on)],
        "seal": inline(_("Signature and seal")),
        "scan": inline(_("Scan to verify")),
        **qr_codes.for_document(certificate.get_absolute_url()),
    }
    return render_pdf("titles/certificates/certificate.typ", data)
