import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0002_defaults"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="aliases",
                to="federation.player",
            ),
        ),
        migrations.CreateModel(
            name="OpeningAmendment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rating", models.SmallIntegerField(null=True)),
                ("peak", models.SmallIntegerField(null=True)),
                ("events", models.IntegerField(null=True)),
                ("games", models.IntegerField(null=True)),
                ("idle", models.SmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.player"
                    ),
                ),
            ],
        ),
    ]
