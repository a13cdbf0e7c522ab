from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0008_newcomers_of_clubs")]

    operations = [
        migrations.RenameModel("Meeting", "Competition"),
        migrations.RenameModel("Certificate", "SignupRequest"),
        migrations.RenameField("section", "meeting", "competition"),
        migrations.RemoveConstraint("entry", "one_section_a_meeting"),
        migrations.RenameField("entry", "meeting", "competition"),
        migrations.AddConstraint(
            "entry", models.UniqueConstraint(fields=("competition", "player"), name="one_section_a_meeting")
        ),
        migrations.RemoveConstraint("entryrequest", "entry_request_once"),
        migrations.RenameField("entryrequest", "meeting", "competition"),
        migrations.AddConstraint(
            "entryrequest", models.UniqueConstraint(fields=("competition", "player", "club"), name="entry_request_once")
        ),
    ]
