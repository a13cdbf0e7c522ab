"""A grade's certificate has the federation's own design."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

from django.db.models.fields.files import FieldFile
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.pdf import unprintable
from federation.core.progress import Progress, no_progress
from federation.jobs.printing import Document
from federation.register.models import Award
from federation.register.queries.titles import is_grade
from federation.site.public_url import qr_codes
from federation.site.queries import the_federation
from titles.certificates.models import Certificate, CertificateDesign

NAME, GRADE, EVENT, DAY, YEAR = "{姓名}", "{称号}", "{赛事}", "{日期}", "{年}"
BLANK = re.compile(r"(\{[^{}]*\})")
PICTURE_PIXELS = 600  # a logo or a seal is stored as a square of this size


def design_in_force() -> CertificateDesign:
    return CertificateDesign.objects.first() or CertificateDesign(pk=1)


def has_grade_design(award: Award) -> bool:
    """A grade that the register only mentions keeps the general certificate of a title."""
    return award.basis != Award.Basis.REGISTER and is_grade(award.title)


def plain_number(text: str) -> str:
    """The result is as it is stored, and looked up."""
    return unicodedata.normalize("NFKC", text).strip().upper()


def prefix_on(design: CertificateDesign, day: date) -> str:
    return plain_number(design.prefix).replace(YEAR, str(day.year))


def require_printable(name: str) -> None:
    if missing := unprintable(name):
        codes = " ".join(f"U+{ord(character):04X}" for character in missing)
        message = _("The name %(name)s has a character that can't be printed (%(codes)s). Retype it in the register.")
        raise RefusalError(message % {"name": name, "codes": codes})


def _picture(file: FieldFile) -> list[int]:
    """It returns its bytes, as a template gets only JSON. Inside an SVG it would be decoded again for every page."""
    return list(uploads.content(file)) if file else []


def _in_chinese(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def page(design: CertificateDesign, number: str, name: str, grade: str, event: str, day: date) -> dict[str, object]:
    blanks = {NAME: name, GRADE: grade, EVENT: event, DAY: _in_chinese(day)}
    return {
        "wording": [[blanks.get(part, part), part in (NAME, GRADE)] for part in BLANK.split(design.wording)],
        "event": "" if EVENT in design.wording else event,
        "day": blanks[DAY],
        "number": number,
        **qr_codes.for_document(reverse("certificate", args=[number])),
    }


def document(design: CertificateDesign, pages: Sequence[dict[str, object]], text_only: bool) -> Document:
    """It has one part, so that the pictures are in the file once."""
    data = {
        "heading": design.heading,
        "issuer": design.issuer or the_federation().name,
        "logo": _picture(design.logo),
        "seal": _picture(design.seal),
        "upright": design.is_upright,
        "shift": [design.shift_right, design.shift_down] if text_only else [0, 0],
        "text_only": text_only,
        "pages": pages,
    }
    return Document("titles/certificates/certificates.typ", [data])


def certificates_document(
    certificates: Sequence[Certificate], text_only: bool = False, progress: Progress = no_progress
) -> Document:
    design, pages = design_in_force(), []
    for done, each in enumerate(certificates):
        day = date.fromisoformat(each.figures["day"])
        pages.append(page(design, each.number, each.name, each.title.name_zh, each.event_name, day))
        if done % 20 == 0:
            progress(80 * done // len(certificates))
    return document(design, pages, text_only)
