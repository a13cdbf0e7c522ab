from datetime import date

from django.core.files.base import ContentFile

from federation.register.models import Unit
from federation.register.services import units
from federation.site.models import Federation
from ratings.imported_lists import services as old_lists
from tests.club import PNG
from tests.importing import old_list_of


def objects(world, cast, found):
    """The keys that routes_register.txt names."""
    Federation.objects.get().logo.save("logo", ContentFile(PNG))
    typo = units.save_unit(world.admin, Unit(name="广洞"))
    units.merge(world.admin, typo, Unit.objects.get(name="广东"), "错字")
    old = old_list_of(world.admin, "姓名,等级分\n<x-y>,2500", date(2019, 5, 1), "M")
    old_lists.publish(world.admin, old)
    keys = {"own_account": cast["player"], "merged_unit": typo, "old_list": old, "old_entry": old.entries.get()}
    return keys | {"former_identity": found["player"].former_identities.latest("pk")}
