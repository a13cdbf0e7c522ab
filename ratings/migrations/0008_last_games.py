from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_days_as_unknown(apps: Any, schema_editor: Any) -> None:
    """The days were not stored. They matter only while the opening list is the only one, and so can be renamed."""
    lists = list(apps.get_model("ratings", "Revision").objects.filter(is_current=True).values_list("pk", flat=True))
    if len(lists) != 1:
        return
    rated = apps.get_model("ratings", "Entry").objects.filter(revision__in=lists, rating__isnull=False)
    last_game = apps.get_model("ratings", "LastGame")
    rows = (last_game(player_id=player) for player in rated.values_list("player", flat=True))
    last_game.objects.bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0007_suggested_players")]

    operations = [
        migrations.CreateModel(
            name="LastGame",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="federation.player",
                    ),
                ),
                ("day", models.DateField(null=True)),
            ],
        ),
        migrations.RunPython(mark_days_as_unknown, migrations.RunPython.noop),
    ]
