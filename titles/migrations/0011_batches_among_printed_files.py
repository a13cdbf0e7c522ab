from functools import partial
from pathlib import Path
from shutil import copyfile
from typing import Any

from django.conf import settings
from django.db import migrations, transaction


def move_files(apps: Any, schema_editor: Any) -> None:
    for batch in apps.get_model("titles", "CertificateBatch").objects.exclude(file=""):
        if (old := Path(settings.MEDIA_ROOT, batch.file.name)).is_file():
            folder = Path(settings.DENGJI_HOME, "printed")
            folder.mkdir(exist_ok=True)
            copyfile(old, folder / f"certificates-{batch.pk}-{int(batch.created_at.timestamp())}.pdf")
            transaction.on_commit(partial(old.unlink, missing_ok=True), robust=True)


class Migration(migrations.Migration):
    dependencies = [("titles", "0010_plain_names")]

    operations = [
        migrations.RunPython(move_files, migrations.RunPython.noop),
        migrations.RemoveField("certificatebatch", "file"),
    ]
