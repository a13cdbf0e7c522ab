from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0024_uploads"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="claim",
            name="one_account_per_player",
        ),
        migrations.AlterField(
            model_name="claim",
            name="state",
            field=models.CharField(
                choices=[
                    ("confirmed", "Confirmed"),
                    ("ended", "Refused or ended"),
                ],
                default="confirmed",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "confirmed")), fields=("player", "user"), name="claim_once"
            ),
        ),
    ]
