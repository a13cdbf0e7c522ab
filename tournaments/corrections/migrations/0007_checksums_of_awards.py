from typing import Any

from django.db import migrations

from tournaments.corrections.integrity.digests import AWARD, of_award


def hash_awards(apps: Any, schema_editor: object) -> None:
    Checksum = apps.get_model("corrections", "Checksum")
    rows = apps.get_model("federation", "Award").objects.values_list("pk", *AWARD)
    Checksum.objects.bulk_create(
        (Checksum(kind="award", key=key, digest=of_award(values)) for key, *values in rows), batch_size=1000
    )


class Migration(migrations.Migration):
    dependencies = [("corrections", "0006_stored_model_names")]

    operations = [migrations.RunPython(hash_awards)]
