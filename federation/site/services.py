from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site.models import Federation
from federation.site.permissions import Can, require
from federation.site.switches import SYSTEMS

FIELDS = ("contact", "icp_number", "police_number", "notice", "notice_until")
# No SVG: it can hold scripts.
IMAGE_TYPES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}


def lock() -> None:
    """It is held to the end of the transaction by whatever changes a list's inputs, publishes a list or hands out
    IDs."""
    Federation.objects.select_for_update().get()


@transaction.atomic
def save_federation(actor: User, federation: Federation) -> None:
    require(actor, Can.ADMINISTER)
    audit.save(actor, gettext_noop("Named the federation"), federation, ["name", "kind", "province"])


def image_type(data: bytes) -> str | None:
    return next((kind for signature, kind in IMAGE_TYPES.items() if data.startswith(signature)), None)


def save_appearance(actor: User, edited: Federation, logo: bytes | None = None, drop_logo: bool = False) -> None:
    require(actor, Can.EDIT_REGISTER)
    if logo is not None and not image_type(logo):
        raise RefusalError(_("The logo must be a PNG or JPEG picture."))
    logo = logo and photos.without_metadata(logo)
    with transaction.atomic():
        lock()
        federation = Federation.objects.get()
        for name in FIELDS:
            setattr(federation, name, getattr(edited, name))
        if logo:
            uploads.keep(federation.logo, logo)
            audit.record(actor, gettext_noop("Changed the logo"), federation)
        elif drop_logo and federation.logo:
            federation.logo = ""
            audit.record(actor, gettext_noop("Removed the logo"), federation)
        audit.save(actor, gettext_noop("Changed the footer or the notice"), federation, FIELDS)


@transaction.atomic
def switch(actor: User, in_use: Collection[str]) -> None:
    require(actor, Can.ADMINISTER)
    lock()
    federation = Federation.objects.get()
    before, federation.systems_off = federation.systems_off, [each for each in SYSTEMS if each not in in_use]
    if before != federation.systems_off:
        federation.save(update_fields=["systems_off"])
        off = [" ".join(side) for side in (before, federation.systems_off)]
        audit.record(actor, gettext_noop("Switched systems on or off"), federation, off=off)
