from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0020_finish_earlier_erasures"),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="hides_day",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
