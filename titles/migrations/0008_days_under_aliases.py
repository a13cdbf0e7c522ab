from django.apps.registry import Apps
from django.db import migrations


def hide_days(apps: Apps, schema_editor: object) -> None:
    """A grade event could use aliases, and the day of each grade then showed who had played."""
    promotions = apps.get_model("titles", "Promotion").objects.filter(event__pseudonymous=True)
    awards = apps.get_model("federation", "Award").objects
    awards.filter(pk__in=promotions.values("award"), basis="promotion").update(hides_day=True)


class Migration(migrations.Migration):
    dependencies = [("titles", "0007_sealed_norms"), ("federation", "0021_hidden_days_of_awards")]

    operations = [migrations.RunPython(hide_days, migrations.RunPython.noop)]
