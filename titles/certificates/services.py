import re

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award
from federation.register.queries import titles
from federation.site import services as site
from titles.certificates import grade_design, queries
from titles.certificates.models import Certificate, figures_of
from titles.norms.models import Norm
from titles.norms.permissions import sees_papers
from tournaments.competitions.services.families import coaches


@transaction.atomic
def issue(actor: User, subject: Award | Norm) -> Certificate:
    """It returns the same certificate each time, until the name or the figures change."""
    is_grade = isinstance(subject, Award) and titles.is_grade(subject.title)
    if not (sees_papers(actor, subject.player) or (is_grade and coaches(actor, subject.player))):
        raise PermissionDenied
    site.lock()
    subject.refresh_from_db()
    new = Certificate(name=subject.player.name, figures=figures_of(subject), issued_on=timezone.localdate())
    if isinstance(subject, Award):
        new.award, series = subject, "T"
    else:
        new.norm, series = subject, "N"
    if new.revoked_on or new.withdrawn_on:
        raise RefusalError(_("This no longer stands, so it has no certificate."))
    for earlier in subject.certificates.all():
        if (earlier.name, earlier.figures) == (new.name, new.figures):
            return earlier
    if new.award and grade_design.has_grade_design(new.award):
        design, event = grade_design.design_in_force(), queries.event_of(new.award)
        grade_design.require_printable(new.name)
        new.event_name = event.name if event else ""
        new.number = _next_number(grade_design.prefix_on(design, new.issued_on), design.digits, design.first_number)
    else:
        new.number = _next_number(f"{series}{new.issued_on.year}-", 5, 1)
    new.save()
    audit.record(actor, gettext_noop("Issued a certificate"), new, certifies=str(subject))
    return new


def _next_number(prefix: str, digits: int, first: int) -> str:
    """It runs after the series' highest, which may be an imported one."""
    series = Certificate.objects.filter(number__startswith=prefix)
    alike = series.filter(number__regex=rf"^{re.escape(prefix)}([0-9]{{{digits}}}|[1-9][0-9]{{{digits},9}})$")
    last = alike.order_by(Length("number"), "number").values_list("number", flat=True).last()
    return f"{prefix}{max(int(last.removeprefix(prefix)) + 1 if last else 1, first):0{digits}}"
