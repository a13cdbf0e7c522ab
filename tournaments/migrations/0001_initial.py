import datetime

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import federation.core.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0001_initial"),
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(
                        max_length=32,
                        unique=True,
                        validators=[federation.core.validators.validate_code],
                        verbose_name="Code",
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="Name of the event")),
                (
                    "first_day",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1950, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="First day",
                    ),
                ),
                (
                    "last_day",
                    models.DateField(
                        db_index=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1950, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="Last day",
                    ),
                ),
                ("place", models.CharField(blank=True, max_length=100, verbose_name="Place")),
                (
                    "system",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("team", "Team event"),
                            ("knockout", "Knockout"),
                        ],
                        max_length=20,
                        verbose_name="System",
                    ),
                ),
                ("double", models.BooleanField(default=False, verbose_name="Double round robin")),
                (
                    "rounds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="Rounds",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(600)],
                        verbose_name="Minutes for each side",
                    ),
                ),
                (
                    "increment",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(600)],
                        verbose_name="Seconds added per move",
                    ),
                ),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("national", "The current national rules"),
                            ("asian", "The Asian Xiangqi Federation's rules"),
                            ("other", "Other rules"),
                        ],
                        default="national",
                        max_length=10,
                        verbose_name="Rules of play",
                    ),
                ),
                (
                    "asian_approved",
                    models.BooleanField(default=False, verbose_name="The Asian rules are approved for this event"),
                ),
                ("rapid", models.BooleanField(default=False, verbose_name="A rapid event")),
                (
                    "rapid_rated",
                    models.BooleanField(default=False, verbose_name="Its regulations said beforehand that it is rated"),
                ),
                (
                    "title_level",
                    models.CharField(
                        blank=True,
                        choices=[("master", "Master event"), ("grandmaster", "Grandmaster event")],
                        max_length=20,
                        verbose_name="Title event",
                    ),
                ),
                (
                    "announced_on",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1950, 1, 1)),
                            django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                        ],
                        verbose_name="Category announced on",
                    ),
                ),
                (
                    "championship",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("individual", "National individual championship"),
                            ("team", "National team championship"),
                            ("youth", "National youth championship"),
                        ],
                        max_length=20,
                        verbose_name="Championship",
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True,
                        choices=[("A", "Top group (A)"), ("B", "Second group (B)"), ("C", "A lower group")],
                        max_length=1,
                        verbose_name="Group",
                    ),
                ),
                (
                    "division",
                    models.CharField(
                        blank=True,
                        choices=[("men", "Men"), ("women", "Women")],
                        max_length=10,
                        verbose_name="Men or women",
                    ),
                ),
                ("final_stage", models.BooleanField(default=False, verbose_name="The championship's final stage")),
                (
                    "sanction",
                    models.CharField(
                        choices=[
                            ("applied", "Awaiting sanction"),
                            ("granted", "Sanctioned"),
                            ("refused", "Sanction refused"),
                            ("voided", "Voided"),
                        ],
                        default="applied",
                        max_length=10,
                    ),
                ),
                ("sanction_reason", models.TextField(blank=True)),
                (
                    "applicant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="federation.unit",
                        verbose_name="Host unit",
                    ),
                ),
                (
                    "pairing_officer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-last_day", "-first_day", "code"],
            },
        ),
        migrations.CreateModel(
            name="ArbiterPost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "arbiter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="posts", to="federation.arbiter"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="tournaments.event"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("signed", "Signed, awaiting the host unit"),
                            ("submitted", "Awaiting review"),
                            ("returned", "Returned"),
                            ("approved", "Approved"),
                            ("superseded", "Replaced by a later version"),
                        ],
                        default="draft",
                        max_length=12,
                    ),
                ),
                ("content", models.JSONField(default=dict)),
                ("edits", models.PositiveIntegerField(default=0)),
                ("correction_reason", models.TextField(blank=True)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=64)),
                ("signed_at", models.DateTimeField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("review_note", models.TextField(blank=True)),
                ("findings", models.JSONField(default=list)),
                ("conditions", models.JSONField(default=list)),
                ("authors", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="tournaments.event"
                    ),
                ),
                (
                    "result",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ratings.result"
                    ),
                ),
                (
                    "reviewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                "ordering": ["event_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("no", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField(null=True)),
                ("rank_is_stated", models.BooleanField()),
                ("team_rank", models.PositiveIntegerField(null=True)),
                ("games", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="federation.player"
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.unit"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entrants", to="tournaments.report"
                    ),
                ),
            ],
            options={
                "ordering": ["no"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("row", models.PositiveIntegerField(null=True)),
                ("player", models.CharField(blank=True, max_length=100)),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="comments", to="tournaments.report"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.FileField(max_length=200, upload_to="reports/%Y")),
                ("filename", models.TextField()),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("findings", models.JSONField(default=list)),
                ("replaced", models.JSONField(null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="uploads", to="tournaments.event"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to="tournaments.report",
                    ),
                ),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_day__lte", models.F("last_day"))),
                name="event_days_in_order",
                violation_error_message="The last day is before the first.",
            ),
        ),
        migrations.AddConstraint(
            model_name="arbiterpost",
            constraint=models.UniqueConstraint(fields=("event", "arbiter"), name="arbiter_once"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="report_number_once"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["draft", "signed", "submitted"])),
                fields=("event",),
                name="one_open_report",
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "approved")), fields=("event",), name="one_approved_report"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("report", "player"), name="entrant_once"),
        ),
    ]
