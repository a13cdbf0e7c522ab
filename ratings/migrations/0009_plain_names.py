from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0008_last_games")]

    operations = [
        migrations.RenameModel("Entry", "ListEntry"),
        migrations.RenameIndex("listentry", "ratings_lis_revisio_5c66a5_idx", "ratings_ent_revisio_3b63e5_idx"),
    ]
