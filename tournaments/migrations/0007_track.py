from typing import Any

from django.db import migrations, models


def fill_tracks(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("tournaments", "Event").objects
    events.filter(is_open=True).update(track="open")
    events.filter(is_unrated=True).update(track="unrated")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_grades")]

    operations = [
        migrations.AddField(
            model_name="event",
            name="track",
            field=models.CharField(
                choices=[("national", "National"), ("open", "Open"), ("unrated", "Unrated")],
                default="national",
                max_length=10,
            ),
        ),
        migrations.RunPython(fill_tracks),
    ]
