from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rankings", "0003_plain_names")]

    operations = [
        migrations.RenameField("pointstable", "first_day", "valid_from"),
        migrations.AlterField("pointstable", "valid_from", models.DateField(null=True)),
        migrations.AddField("pointstable", "is_replaced", models.BooleanField(db_default=False, default=False)),
    ]
