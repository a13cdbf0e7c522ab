from typing import Any

from django.db import migrations, models
from django.utils import timezone


def mark_imported_changes(apps: Any, schema_editor: Any) -> None:
    """A file's transfers and renames got the day of its import. The audit log gives the file's name as their reason."""
    files = apps.get_model("federation", "RegisterImport").objects.filter(kind="players", applied_at__isnull=False)
    edits = apps.get_model("federation", "AuditEntry").objects.filter(
        action="Changed a player", reason__in=files.values("filename"), details__has_any_keys=["name", "unit"]
    )
    identities = apps.get_model("federation", "FormerIdentity").objects.select_related("unit").order_by("pk")
    for edit in edits.order_by("pk"):
        owner = models.Q(player=edit.subject_id) | models.Q(player__aliases=edit.subject_id)
        found = list(identities.filter(owner, until=timezone.localdate(edit.at), is_dated=True).distinct())
        # Staff may have made another change on that day, or renamed the unit since.
        name, unit = (edit.details.get(field, [None])[0] for field in ("name", "unit"))
        exact = [each for each in found if name in (None, each.name) and unit in (None, each.unit.name)]
        if chosen := exact or found:
            identities.filter(pk=chosen[0].pk).update(is_dated=False)


class Migration(migrations.Migration):
    dependencies = [("federation", "0018_public_url")]

    operations = [
        migrations.AddField(
            model_name="formeridentity", name="is_dated", field=models.BooleanField(db_default=True, default=True)
        ),
        migrations.AddField(model_name="registerimport", name="changed_on", field=models.DateField(null=True)),
        migrations.RunPython(mark_imported_changes, migrations.RunPython.noop),
    ]
