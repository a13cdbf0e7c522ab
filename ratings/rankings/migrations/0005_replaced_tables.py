from datetime import date
from typing import Any

from django.db import migrations


def mark_replaced(apps: Any, schema_editor: Any) -> None:
    """A table used to replace every earlier one from its day on. Those that it hid must not come back."""
    earliest: dict[int, date] = {}
    for table in apps.get_model("rankings", "PointsTable").objects.order_by("-number"):
        day = table.valid_from or date.min
        if day >= earliest.get(table.ranking_id, date.max):
            table.is_replaced = True
            table.save(update_fields=["is_replaced"])
        else:
            earliest[table.ranking_id] = day


class Migration(migrations.Migration):
    dependencies = [("rankings", "0004_dated_tables")]

    operations = [migrations.RunPython(mark_replaced, migrations.RunPython.noop)]
