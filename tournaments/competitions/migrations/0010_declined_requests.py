from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0009_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="entryrequest",
            name="family_declined",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entryrequest",
            name="is_waiting",
            field=models.BooleanField(default=True),
        ),
    ]
