"""Names are found under every likely reading, and some get another usual one."""

from typing import Any

from django.db import migrations, models

import federation.core.fields
from federation.core.names import SEVERAL_READINGS, syllables
from federation.register.models import spelling_rows


def read_names_again(apps: Any, _editor: Any) -> None:
    players, spelling = apps.get_model("federation", "Player").objects, apps.get_model("federation", "OtherSpelling")
    names = set(players.values_list("name_key", "pinyin_key").iterator())
    for key, pinyin in names:
        if SEVERAL_READINGS.search(key) and "".join(parts := syllables(key)) != pinyin:
            initials = "".join(part[0] for part in parts if part)
            players.filter(name_key=key).update(pinyin_key="".join(parts), initials_key=initials)
    rows = (spelling(spelling=text, name_key=key) for text, key in spelling_rows(names))
    spelling.objects.bulk_create(rows, batch_size=2000, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("federation", "0007_submissions")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Attempt", "ThrottledTry"),
                migrations.AlterModelTable("ThrottledTry", "federation_attempt"),
            ]
        ),
        migrations.CreateModel(
            name="OtherSpelling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("spelling", federation.core.fields.KeyField()),
                ("name_key", federation.core.fields.KeyField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("spelling", "name_key"), name="spelling_once")]},
        ),
        migrations.RunPython(read_names_again, migrations.RunPython.noop),
    ]
