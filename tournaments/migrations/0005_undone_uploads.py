from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_stated_details"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="is_undone",
            field=models.BooleanField(default=False),
        ),
    ]
