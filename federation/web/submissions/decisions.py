"""A decision holds only for the facts that its page showed. The page carries their checksum in a hidden field."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from federation.core.checksums import checksum_of
from federation.core.errors import RefusalError

FIELD = "decides_on"


def require_unchanged(request: HttpRequest, facts: object) -> None:
    """A page that decides several things at once carries a checksum for each."""
    shown = request.POST.getlist(FIELD)
    if shown and checksum_of(facts) not in shown:
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
