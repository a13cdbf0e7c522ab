from collections.abc import Sequence

from django.db.models import F, Q

from federation.audit.caching import cached_table
from federation.core.names import unit_key
from federation.register.models import Unit


@cached_table
def unit_names() -> Sequence[str]:
    return list(Unit.objects.values_list("name", flat=True))


def find_unit(name: str) -> Unit | None:
    key = unit_key(name)
    return Unit.objects.filter(Q(key=key) | Q(former_names__key=key)).first()


def units_by_key() -> dict[str, Unit]:
    """It goes by their former names' keys too."""
    units = Unit.objects.annotate(former_key=F("former_names__key"))
    return {key: unit for unit in units for key in (unit.key, unit.former_key) if key is not None}
