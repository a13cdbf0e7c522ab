from django.db import migrations, models

import federation.core.fields
import ratings.national.fields


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0003_aliases_and_amendments"),
        ("ratings", "0002_open"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="entry",
            name="ratings_ent_revisio_c188b5_idx",
        ),
        migrations.AddField(
            model_name="revision",
            name="listed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="revision",
            name="rated",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="entry",
            name="sex",
            field=federation.core.fields.KeyField(choices=[("M", "Male"), ("F", "Female")]),
        ),
        migrations.AlterField(
            model_name="entry",
            name="title",
            field=federation.core.fields.KeyField(),
        ),
        migrations.AlterField(
            model_name="entry",
            name="unit",
            field=federation.core.fields.KeyField(),
        ),
        migrations.RemoveField(model_name="result", name="games"),
        migrations.AddField(
            model_name="result",
            name="games",
            preserve_default=False,
            field=ratings.national.fields.GamesField(default=b""),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["revision", "sex", "position"], name="entry_by_position"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["revision", "unit", "sex", "position"],
                name="entry_by_unit",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("listed", True), models.Q(("title", ""), _negated=True)),
                fields=["revision", "title", "sex", "position"],
                name="entry_by_title",
            ),
        ),
    ]
