from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.errors import RefusalError
from federation.models import Award, User
from federation.services import audit, site
from titles import access
from titles.models import Certificate, Norm
from titles.models.certificates import figures_of


@transaction.atomic
def issue(actor: User, subject: Award | Norm) -> Certificate:
    """The same certificate each time, until the name or the figures change."""
    if not access.sees_papers(actor, subject.player):
        raise PermissionDenied
    site.lock()
    subject.refresh_from_db()
    new = Certificate(name=subject.player.name, figures=figures_of(subject), issued_on=timezone.localdate())
    if isinstance(subject, Award):
        new.award, series = subject, "T"
    else:
        new.norm, series = subject, "N"
    if new.revoked_on:
        raise RefusalError(_("This no longer stands, so it has no certificate."))
    for earlier in subject.certificates.all():
        if (earlier.name, earlier.figures) == (new.name, new.figures):
            return earlier
    prefix = f"{series}{new.issued_on.year}-"
    new.number = f"{prefix}{Certificate.objects.filter(number__startswith=prefix).count() + 1:05}"
    new.save()
    audit.record(actor, gettext_noop("Issued a certificate"), new, certifies=str(subject))
    return new
