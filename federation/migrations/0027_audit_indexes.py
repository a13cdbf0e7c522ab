from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("federation", "0026_setup_and_clubs")]

    operations = [
        migrations.AddIndex("auditentry", models.Index(fields=["action", "id"], name="audit_by_action")),
        migrations.AddIndex("auditentry", models.Index(fields=["at"], name="audit_by_time")),
    ]
