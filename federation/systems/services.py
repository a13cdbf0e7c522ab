from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.models import Federation, User
from federation.services import audit, site
from federation.systems.switches import SYSTEMS


@transaction.atomic
def switch(actor: User, in_use: Collection[str]) -> None:
    require(actor, Can.ADMINISTER)
    site.lock()
    federation = Federation.objects.get()
    before, federation.systems_off = federation.systems_off, [each for each in SYSTEMS if each not in in_use]
    if before != federation.systems_off:
        federation.save(update_fields=["systems_off"])
        off = [" ".join(side) for side in (before, federation.systems_off)]
        audit.record(actor, gettext_noop("Switched systems on or off"), federation, off=off)
