import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0016_no_last_day_for_entries"),
    ]

    operations = [
        migrations.CreateModel(
            name="Issuer",
            fields=[
                (
                    "competition",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="clubs.competition",
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100, verbose_name="Certificates are issued by")),
            ],
        ),
        migrations.CreateModel(
            name="PrizeRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_total", models.BooleanField(default=False)),
                (
                    "places",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="Places that win a prize",
                    ),
                ),
                (
                    "first_share",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="First prizes, as a percentage of the field",
                    ),
                ),
                (
                    "second_share",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Second prizes, as a percentage",
                    ),
                ),
                (
                    "third_share",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Third prizes, as a percentage",
                    ),
                ),
                (
                    "ranking",
                    models.CharField(
                        choices=[
                            ("together", "Everyone together"),
                            ("girls", "Only the girls, ranked among themselves"),
                            ("apart", "Boys and girls ranked separately"),
                        ],
                        default="together",
                        max_length=10,
                        verbose_name="Who is ranked",
                    ),
                ),
                (
                    "of",
                    models.CharField(
                        choices=[("club", "Club or school"), ("unit", "Unit")],
                        default="club",
                        max_length=10,
                        verbose_name="Totals for each",
                    ),
                ),
                (
                    "grouping",
                    models.CharField(
                        choices=[
                            ("all", "One total over these sections"),
                            ("age", "One total for each age group"),
                            ("section", "One total for each section"),
                        ],
                        default="all",
                        max_length=10,
                        verbose_name="How many totals",
                    ),
                ),
                (
                    "boys",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="Best boys who count",
                    ),
                ),
                (
                    "girls",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="Best girls who count",
                    ),
                ),
                (
                    "others",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="Best further players who count, of either sex",
                    ),
                ),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.competition"
                    ),
                ),
                (
                    "sections",
                    models.ManyToManyField(blank=True, related_name="+", to="clubs.section", verbose_name="Sections"),
                ),
            ],
            options={
                "ordering": ["is_total", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SpecialAward",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=40, verbose_name="Name of the award")),
                ("recipients", models.TextField(blank=True, max_length=5000, verbose_name="Who receives it")),
                (
                    "competition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.competition"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
