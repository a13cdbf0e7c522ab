from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation import photos, uploads
from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import Federation, User
from federation.services import audit, site

FIELDS = ("contact", "icp_number", "police_number", "notice", "notice_until")
# No SVG: it can hold scripts.
IMAGE_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def image_type(data: bytes) -> str | None:
    return next((kind for signature, kind in IMAGE_TYPES.items() if data.startswith(signature)), None)


@transaction.atomic
def save_appearance(actor: User, edited: Federation, logo: bytes | None = None, drop_logo: bool = False) -> None:
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if logo is not None and not image_type(logo):
        raise RefusalError(_("The logo must be a PNG or JPEG picture."))
    federation = Federation.objects.get()
    for name in FIELDS:
        setattr(federation, name, getattr(edited, name))
    if logo:
        uploads.keep(federation.logo, photos.without_metadata(logo))
        audit.record(actor, gettext_noop("Changed the logo"), federation)
    elif drop_logo and federation.logo:
        federation.logo = ""
        audit.record(actor, gettext_noop("Removed the logo"), federation)
    audit.save(actor, gettext_noop("Changed the footer or the notice"), federation, FIELDS)
