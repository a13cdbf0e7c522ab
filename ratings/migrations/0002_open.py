from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="ratings_res_last_da_1eb399_idx",
        ),
        migrations.AddField(
            model_name="result",
            name="pool",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["pool", "last_day"], name="ratings_res_pool_9b6036_idx"),
        ),
    ]
