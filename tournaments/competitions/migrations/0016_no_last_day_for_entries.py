from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0015_every_event_in_a_competition")]

    operations = [migrations.RemoveField("competition", "entries_until")]
