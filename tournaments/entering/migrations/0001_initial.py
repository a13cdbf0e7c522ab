import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0019_waiting_lists"),
        ("federation", "0026_setup_and_clubs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ClaimCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "issued_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="federation.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("text", "Text"),
                            ("choice", "Choice"),
                            ("declaration", "A declaration to accept"),
                            ("portrait", "Portrait"),
                        ],
                        default="text",
                        max_length=12,
                        verbose_name="Kind of answer",
                    ),
                ),
                ("label", models.CharField(max_length=100, verbose_name="Question")),
                (
                    "details",
                    models.TextField(
                        blank=True, max_length=5000, verbose_name="Explanation, or the declaration's wording"
                    ),
                ),
                ("options", models.TextField(blank=True, max_length=2000, verbose_name="Choices, one to a line")),
                ("is_required", models.BooleanField(default=False, verbose_name="An answer is required")),
                (
                    "is_sensitive",
                    models.BooleanField(default=False, verbose_name="Sensitive, such as an ID card number"),
                ),
                ("is_removed", models.BooleanField(default=False)),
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
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("wording", models.TextField()),
                ("text", models.CharField(blank=True, max_length=500)),
                ("file", models.FileField(blank=True, max_length=200, upload_to="portraits/%Y")),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.entry"
                    ),
                ),
                (
                    "given_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "waiting",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.waitingentry",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="answers", to="entering.question"
                    ),
                ),
            ],
            options={
                "ordering": ["question_id"],
                "constraints": [
                    models.UniqueConstraint(fields=("question", "entry"), name="one_answer_an_entry"),
                    models.UniqueConstraint(fields=("question", "waiting"), name="one_answer_a_place_in_line"),
                ],
            },
        ),
    ]
