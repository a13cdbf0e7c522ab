import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0019_waiting_lists"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PublishedNotice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("public", "Everyone, as a supplement to the regulations"),
                            ("entrants", "The families and coaches of those entered"),
                            ("unpaid", "Only those who haven’t paid"),
                        ],
                        default="public",
                        max_length=10,
                        verbose_name="To",
                    ),
                ),
                ("title", models.TextField(max_length=100, verbose_name="Heading")),
                ("text", models.TextField(max_length=20000, verbose_name="Text")),
                ("published_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("changed_at", models.DateTimeField(null=True)),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "competition",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="clubs.competition"
                    ),
                ),
                ("recipients", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "section",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="clubs.section",
                    ),
                ),
            ],
            options={
                "ordering": ["-published_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="NoticeFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.FileField(max_length=200, upload_to="notices/%Y")),
                ("filename", models.CharField(max_length=200)),
                (
                    "notice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="notices.publishednotice"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
