from django.apps.registry import Apps
from django.db import migrations


def mark_newcomers(apps: Apps, schema_editor: object) -> None:
    """Every entry used to make a pupil. Now only one does that brought its newcomer into the register."""
    matched_later = apps.get_model("federation", "AuditEntry").objects.filter(
        subject_type="clubs.entry", action="Matched an entry to the register"
    )
    newcomers = apps.get_model("clubs", "Entry").objects.filter(player__isnull=False, unit__isnull=False)
    newcomers.exclude(pk__in=matched_later.values("subject_id")).update(created_player=True)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_entry_requests")]

    operations = [migrations.RunPython(mark_newcomers, migrations.RunPython.noop)]
