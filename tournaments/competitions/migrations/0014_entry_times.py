import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0013_waiting_claims")]

    operations = [
        migrations.AddField("competition", "entries_open_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField(
            "competition", "entries_close_at", models.DateTimeField(blank=True, db_index=True, null=True)
        ),
        migrations.AddField("competition", "announced_at", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.AlterField("competition", "entries_until", models.DateField(null=True)),
        migrations.AlterField("competition", "name", models.CharField(max_length=200)),
        migrations.AlterField(
            "section", "name", models.CharField(blank=True, max_length=40, verbose_name="Name of the section")
        ),
    ]
