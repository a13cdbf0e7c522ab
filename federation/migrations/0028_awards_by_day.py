from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("federation", "0027_audit_indexes")]

    operations = [
        migrations.AddIndex(
            "award",
            models.Index(fields=["awarded_on"], condition=models.Q(awarded_on__isnull=False), name="award_by_day"),
        ),
    ]
