from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rounds", "0003_control_room")]

    operations = [migrations.RemoveField(model_name="play", name="keeps_apart")]
