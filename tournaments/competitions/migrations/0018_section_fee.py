from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0017_entry_account")]

    operations = [migrations.AddField("section", "fee", models.PositiveIntegerField(default=0))]
