from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rounds", "0001_initial")]

    operations = [migrations.AddField("play", "empty_seats", models.JSONField(default=list))]
