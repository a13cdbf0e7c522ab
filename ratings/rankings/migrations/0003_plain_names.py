from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rankings", "0002_defaults")]

    operations = [
        migrations.RenameModel("Table", "PointsTable"),
        migrations.RenameField("edition", "seal", "checksum"),
    ]
