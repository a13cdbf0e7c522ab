import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=32)),
                ("version", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=200)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("system", models.CharField(max_length=20)),
                ("games", models.JSONField()),
                ("ranked_first", models.JSONField()),
                ("unplayed", models.JSONField(default=list)),
                ("digest", models.CharField(max_length=64)),
                ("is_current", models.BooleanField(default=True)),
            ],
            options={
                "indexes": [models.Index(fields=["last_day"], name="ratings_res_last_da_1eb399_idx")],
                "constraints": [
                    models.UniqueConstraint(fields=("code", "version"), name="result_version_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True)), fields=("code",), name="one_current_result"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Participation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="participations",
                        to="federation.player",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="participations",
                        to="ratings.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("list_name", models.CharField(max_length=7)),
                ("number", models.PositiveIntegerField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("building", "Being written"),
                            ("draft", "Draft"),
                            ("signed", "Signed off"),
                            ("published", "Published"),
                            ("discarded", "Discarded"),
                        ],
                        default="building",
                        max_length=10,
                    ),
                ),
                ("is_current", models.BooleanField(default=False)),
                ("inputs", models.JSONField(default=dict)),
                ("input_digest", models.CharField(max_length=64)),
                ("content_digest", models.CharField(max_length=64)),
                ("equivalent_inputs", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("signed_at", models.DateTimeField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "opening",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ratings.revision"
                    ),
                ),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.rulebookversion"
                    ),
                ),
                (
                    "signed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["list_name", "number"],
            },
        ),
        migrations.CreateModel(
            name="ListFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("extension", models.CharField(max_length=4)),
                ("language", models.CharField(blank=True, max_length=10)),
                ("file", models.FileField(max_length=200, upload_to="lists")),
                ("sha256", models.CharField(max_length=64)),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="files", to="ratings.revision"
                    ),
                ),
            ],
            options={
                "ordering": ["extension"],
            },
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=12)),
                ("change", models.IntegerField()),
                ("source", models.TextField()),
                ("games", models.SmallIntegerField(null=True)),
                ("score", models.SmallIntegerField(null=True)),
                ("average", models.SmallIntegerField(null=True)),
                ("expected", models.IntegerField(null=True)),
                ("k", models.SmallIntegerField(null=True)),
                ("field", models.SmallIntegerField(null=True)),
                ("protected", models.BooleanField()),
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
                (
                    "revision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ratings.revision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.TextField()),
                ("name", models.TextField()),
                ("sex", models.CharField(choices=[("M", "Male"), ("F", "Female")], max_length=1)),
                ("unit", models.TextField()),
                ("title", models.TextField()),
                ("rating", models.SmallIntegerField(null=True)),
                ("peak", models.SmallIntegerField(null=True)),
                ("total_events", models.IntegerField(null=True)),
                ("total_games", models.IntegerField(null=True)),
                ("idle", models.SmallIntegerField()),
                ("change", models.SmallIntegerField(null=True)),
                ("games", models.SmallIntegerField()),
                ("rank", models.IntegerField(null=True)),
                ("position", models.IntegerField(null=True)),
                ("listed", models.BooleanField()),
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
                (
                    "revision",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ratings.revision",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("list_name", "number"), name="revision_number_once"),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("list_name",), name="one_current"
            ),
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["draft", "signed"])), fields=("list_name",), name="one_pending"
            ),
        ),
        migrations.AddConstraint(
            model_name="listfile",
            constraint=models.UniqueConstraint(fields=("revision", "extension", "language"), name="list_file_once"),
        ),
        migrations.AddIndex(
            model_name="ledgerline",
            index=models.Index(fields=["revision", "player"], name="ratings_led_revisio_521721_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["revision", "player"], name="ratings_ent_revisio_3b63e5_idx"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["revision", "sex", "position"], name="ratings_ent_revisio_c188b5_idx"),
        ),
    ]
