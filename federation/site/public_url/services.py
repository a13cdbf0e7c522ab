from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site import services
from federation.site.models import Federation
from federation.site.permissions import Can, require
from federation.site.public_url.hosts import is_public
from federation.site.public_url.queries import is_set_by_environment


@transaction.atomic
def set_public_url(actor: User, url: str) -> None:
    """An empty URL says that the site is not on the internet."""
    require(actor, Can.ADMINISTER)
    if is_set_by_environment():
        raise RefusalError(_("The server's setting DENGJI_URL gives the public URL, so it can only be changed there."))
    services.lock()
    federation = Federation.objects.get()
    federation.public_url = url and _normalised(url)
    audit.save(actor, gettext_noop("Changed the public URL"), federation, ["public_url"])


def _normalised(url: str) -> str:
    """The host is spelled as a browser sends it, so a Chinese domain name is stored in Punycode."""
    malformed = RefusalError(_("Give only the start of the site's URL, such as https://ratings.example.org."))
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode().rstrip(".")
        origin = f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{f':{parts.port}' if parts.port else ''}"
        URLValidator(["http", "https"])(origin)
        Federation._meta.get_field("public_url").run_validators(origin)
    except (ValidationError, ValueError) as fault:
        raise malformed from fault
    if parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise malformed
    if not is_public(origin):
        raise RefusalError(_("That URL works only on this computer or its network. Leave the field empty instead."))
    return origin
