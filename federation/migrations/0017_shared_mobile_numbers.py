from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0016_latin_names_and_privacy"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="user",
            name="phone_once",
        ),
        migrations.AlterField(
            model_name="user",
            name="phone",
            field=models.CharField(
                blank=True, db_default="", db_index=True, default="", max_length=30, verbose_name="Mobile number"
            ),
        ),
    ]
