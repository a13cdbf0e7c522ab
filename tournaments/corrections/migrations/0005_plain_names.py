from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("corrections", "0004_seals"), ("titles", "0007_sealed_norms")]

    operations = [
        migrations.RenameModel("Seal", "Checksum"),
        migrations.RenameField("correction", "seal", "checksum"),
    ]
