import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0025_shared_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="contact",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=100, verbose_name="Contact person"
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="phone",
            field=models.CharField(blank=True, db_default="", default="", max_length=100, verbose_name="Telephone"),
        ),
        migrations.AddField(
            model_name="federation",
            name="kind",
            field=models.CharField(
                choices=[
                    ("national", "A national federation"),
                    ("provincial", "A provincial federation"),
                    ("club", "A club or a school"),
                ],
                db_default="national",
                default="national",
                max_length=10,
                verbose_name="Kind",
            ),
        ),
        migrations.AddField(
            model_name="federation",
            name="province",
            field=models.CharField(blank=True, db_default="", default="", max_length=10, verbose_name="Province"),
        ),
        migrations.CreateModel(
            name="FormerClubName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200, unique=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_names", to="federation.club"
                    ),
                ),
            ],
        ),
    ]
