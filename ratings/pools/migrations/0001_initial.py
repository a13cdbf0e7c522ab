import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0003_aliases_and_amendments"),
        ("ratings", "0002_open"),
    ]

    operations = [
        migrations.CreateModel(
            name="PoolEvent",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="ratings.result",
                    ),
                ),
                ("code", models.CharField(max_length=32, unique=True)),
                ("order", models.TextField()),
                ("is_public", models.BooleanField()),
                ("is_stale", models.BooleanField(default=False)),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.rulebookversion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="profile",
                        serialize=False,
                        to="federation.player",
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("1-register", "Register"), ("2-certificate", "Certificate"), ("3-none", "None")],
                        default="1-register",
                        max_length=15,
                    ),
                ),
                ("start", models.SmallIntegerField(null=True)),
                ("is_hidden", models.BooleanField(default=False)),
                (
                    "certified",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="federation.title",
                    ),
                ),
                (
                    "grade",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.title"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "pool",
                    models.CharField(
                        choices=[("open-standard", "Standard"), ("open-rapid", "Rapid"), ("open-blitz", "Blitz")],
                        max_length=20,
                    ),
                ),
                ("rating", models.IntegerField()),
                ("peak", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="federation.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pool", models.CharField(max_length=20)),
                ("order", models.TextField()),
                ("is_first", models.BooleanField()),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("peak", models.IntegerField()),
                ("k", models.SmallIntegerField()),
                ("games", models.SmallIntegerField()),
                ("score", models.SmallIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="steps",
                        to="pools.poolevent",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="federation.player",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="poolevent",
            index=models.Index(condition=models.Q(("is_stale", True)), fields=["order"], name="stale_pool_events"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["pool", "-rating", "player"], name="pool_leaderboard"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "pool"), name="one_rating_a_pool"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["player", "pool", "order"], name="pools_step_player__aeb969_idx"),
        ),
    ]
