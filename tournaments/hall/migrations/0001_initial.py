import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0016_no_last_day_for_entries"),
        ("federation", "0025_shared_players"),
    ]

    operations = [
        migrations.CreateModel(
            name="Appointment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("chief", "Chief arbiter"),
                            ("deputy", "Deputy chief arbiter"),
                            ("pairing", "Pairing officer"),
                            ("arbiter", "Arbiter"),
                        ],
                        max_length=10,
                        verbose_name="Role",
                    ),
                ),
                (
                    "arbiter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.arbiter"
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.competition",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("competition", "arbiter"), name="appointed_once")],
            },
        ),
    ]
