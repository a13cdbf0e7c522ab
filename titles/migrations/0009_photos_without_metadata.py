from django.apps.registry import Apps
from django.db import migrations

from federation.migrations._photos import encode_again


def clean_photos(apps: Apps, schema_editor: object) -> None:
    encode_again(apps.get_model("titles", "Attachment").objects.all(), "file")


class Migration(migrations.Migration):
    dependencies = [("titles", "0008_days_under_aliases")]

    operations = [migrations.RunPython(clean_photos, migrations.RunPython.noop)]
