from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.core.names import unit_key
from federation.register.models import Unit
from federation.register.queries.units import units_by_key
from federation.register.services.units import unused_among
from federation.setup.places import units_of
from federation.site import services as site
from federation.site.models import Federation
from federation.site.permissions import Can, require


@transaction.atomic
def describe_federation(actor: User, name: str, kind: str, province: str, systems: Collection[str]) -> None:
    require(actor, Can.ADMINISTER)
    site.lock()
    federation = Federation.objects.get()
    if province != federation.province:
        _replace_units(actor, federation, province)
    federation.name, federation.kind, federation.province = name, kind, province
    site.save_federation(actor, federation)
    site.switch(actor, systems)


def _replace_units(actor: User, federation: Federation, province: str) -> None:
    """Only the earlier choice's units go, and only those that nothing uses. Choosing it again brings them back."""
    earlier = Unit.objects.filter(name__in=units_of(federation.province))
    removed = sorted(earlier.filter(pk__in=unused_among(earlier)).values_list("name", flat=True))
    earlier.filter(name__in=removed).delete()
    known = units_by_key()
    missing = {name: kind for name, kind in units_of(province).items() if unit_key(name) not in known}
    Unit.objects.bulk_create(Unit(name=name, key=unit_key(name), kind=kind) for name, kind in missing.items())
    action = gettext_noop("Replaced the unused units")
    audit.record(actor, action, federation, unit=[" ".join(removed), " ".join(missing)])
