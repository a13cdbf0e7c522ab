from django.core.files.base import ContentFile

from federation.identity import units
from federation.models import Federation, Unit
from federation.services import register
from tests.club import PNG


def objects(world, cast, found):
    """The keys that routes_register.txt names."""
    Federation.objects.get().logo.save("logo", ContentFile(PNG))
    typo = register.save_unit(world.admin, Unit(name="广洞"))
    units.merge(world.admin, typo, Unit.objects.get(name="广东"), "错字")
    return {"own_account": cast["player"], "merged_unit": typo}
