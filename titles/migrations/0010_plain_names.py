from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("titles", "0009_photos_without_metadata")]

    operations = [
        migrations.RenameModel("Reckoning", "NormCalculation"),
        migrations.RenameModel("Doubt", "TitleReview"),
        migrations.RemoveConstraint("attempt", "attempt_once"),
        migrations.RenameField("attempt", "reckoning", "calculation"),
        migrations.AddConstraint(
            "attempt", models.UniqueConstraint(fields=("calculation", "player", "title"), name="attempt_once")
        ),
        migrations.AlterField(
            "normcalculation",
            "event",
            models.ForeignKey("tournaments.event", models.PROTECT, related_name="norm_calculations"),
        ),
        migrations.AlterField(
            "titlereview", "award", models.ForeignKey("federation.award", models.PROTECT, related_name="reviews")
        ),
    ]
