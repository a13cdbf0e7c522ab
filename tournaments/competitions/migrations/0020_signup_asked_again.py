from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0019_waiting_lists"),
    ]

    operations = [
        migrations.AddField(
            model_name="signuprequest",
            name="is_asked_again",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
