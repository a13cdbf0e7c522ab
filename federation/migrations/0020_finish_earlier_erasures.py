from typing import Any

from django.db import migrations


def finish_earlier_erasures(apps: Any, _editor: Any) -> None:
    """Earlier versions neither listed the erased IDs nor cleared SQLite's free pages."""
    players = apps.get_model("federation", "Player").objects.filter(status="erased")
    arbiters = apps.get_model("federation", "Arbiter").objects.filter(is_erased=True)
    if players.exists() or arbiters.exists():
        apps.get_model("federation", "Job").objects.create(kind="erasure", key="earlier")


class Migration(migrations.Migration):
    dependencies = [("federation", "0019_days_of_changes")]

    operations = [migrations.RunPython(finish_earlier_erasures, migrations.RunPython.noop)]
