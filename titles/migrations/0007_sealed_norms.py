from django.apps.registry import Apps
from django.db import migrations

from titles.norms.services.verification import digest_of


def seal_what_is_stored(apps: Apps, schema_editor: object) -> None:
    seals = apps.get_model("corrections", "Seal").objects
    for reckoning in apps.get_model("titles", "Reckoning").objects.all():
        seals.create(kind="reckoning", key=reckoning.pk, digest=digest_of(reckoning))


class Migration(migrations.Migration):
    dependencies = [("titles", "0006_piles_of_a_batch"), ("corrections", "0004_seals")]

    operations = [migrations.RunPython(seal_what_is_stored, migrations.RunPython.noop)]
