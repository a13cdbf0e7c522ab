from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def unlink_doubtful_rows(apps: Any, schema_editor: Any) -> None:
    """Rows were linked by a name alone, and by the ID alone of a player who had been erased before the import."""
    rows, log = apps.get_model("ratings", "OldEntry").objects, apps.get_model("federation", "AuditEntry").objects
    rows.filter(is_doubtful=True).update(suggested=models.F("player"))
    for imported in log.filter(subject_type="ratings.oldlist", action="Imported an old list"):
        erased = log.filter(subject_type="federation.player", action="Erased a person", pk__lt=imported.pk)
        by_id = rows.filter(old_list=imported.subject_id, player__in=erased.values("subject_id"))
        by_id.update(suggested=models.F("player"))
    rows.exclude(suggested=None).update(player=None)
    # PostgreSQL alters no table that has deferred checks pending.
    schema_editor.connection.check_constraints(table_names=[rows.model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [("federation", "0016_latin_names_and_privacy"), ("ratings", "0006_old_lists")]

    operations = [
        migrations.AddField(
            model_name="oldentry",
            name="suggested",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.player"
            ),
        ),
        migrations.RunPython(unlink_doubtful_rows, migrations.RunPython.noop),
        migrations.RemoveField(model_name="oldentry", name="is_doubtful"),
    ]
