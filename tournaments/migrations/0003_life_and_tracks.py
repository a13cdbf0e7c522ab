import django.core.serializers.json
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0005_access"),
        ("tournaments", "0002_open"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="is_unrated",
            field=models.BooleanField(default=False, verbose_name="An unrated event"),
        ),
        migrations.AddField(
            model_name="event",
            name="was_granted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="report",
            name="based_on",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="tournaments.report"
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="details",
            field=models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="sanction",
            field=models.CharField(
                choices=[
                    ("applied", "Awaiting sanction"),
                    ("granted", "Sanctioned"),
                    ("refused", "Sanction refused"),
                    ("withdrawn", "Application withdrawn"),
                    ("called_off", "Called off"),
                    ("voided", "Voided"),
                ],
                default="applied",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="state",
            field=models.CharField(
                choices=[
                    ("draft", "Draft"),
                    ("signed", "Signed, awaiting the host unit"),
                    ("submitted", "Awaiting review"),
                    ("returned", "Returned"),
                    ("approved", "Approved"),
                    ("superseded", "Replaced by a later version"),
                    ("abandoned", "Abandoned"),
                ],
                default="draft",
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_unrated", False), models.Q(("is_open", False), ("title_level", "")), _connector="OR"
                ),
                name="unrated_gives_no_norms",
                violation_error_message="An unrated event can be neither a title event nor an open one.",
            ),
        ),
    ]
