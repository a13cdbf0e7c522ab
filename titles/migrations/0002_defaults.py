"""The rates that follow from the rulebook, and the association's routes to a title by placing."""

from django.apps.registry import Apps
from django.db import migrations

# Title, championship, places for men, places for women, times, years. All are for the top group.
ROUTES = [
    ("grandmaster", "individual", 1, 1, 1, None),
    ("grandmaster", "individual", 3, 3, 2, 3),
    ("master", "individual", 16, 12, 1, None),
    ("master", "youth", 1, 1, 1, None),
    ("master", "team", 6, 6, 1, None),
]


def add_defaults(apps: Apps, schema_editor: object) -> None:
    titles = apps.get_model("federation", "Title").objects.in_bulk(field_name="code")
    operator = apps.get_model("federation", "User").objects.get(is_operator=True)
    apps.get_model("titles", "RateTable").objects.create(created_by=operator)
    for code, championship, men, women, times, years in ROUTES:
        for division, title, places in (("men", titles[code], men), ("women", titles[f"woman-{code}"], women)):
            apps.get_model("titles", "Route").objects.create(
                title=title,
                championship=championship,
                group="A",
                division=division,
                places=places,
                times=times,
                years=years,
            )


class Migration(migrations.Migration):
    dependencies = [("federation", "0002_defaults"), ("titles", "0001_initial")]
    operations = [migrations.RunPython(add_defaults)]
