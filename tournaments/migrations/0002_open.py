from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0002_defaults"),
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="alias",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="is_open",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="pseudonymous",
            field=models.BooleanField(default=False, verbose_name="The public sees aliases only"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("is_open", False), ("pseudonymous", False)),
                    models.Q(("championship", ""), ("is_open", True), ("minutes__isnull", False), ("title_level", "")),
                    _connector="OR",
                ),
                name="open_or_national",
                violation_error_message="An open event needs a time control, and can't be a title event.",
            ),
        ),
    ]
