"""The first promotion table, and the grades that a provincial championship gives."""

from django.apps.registry import Apps
from django.db import migrations

# For each grade held, the percentages that earn the next grade up, the one above that, and so on.
PERCENTAGES = {
    "": (10, 50, 80), "grade-12": (20, 60, 80), "grade-11": (20, 60, 80), "grade-10": (20, 60, 80),
    "grade-9": (20, 60, 80), "grade-8": (25, 65, 85), "grade-7": (30, 75, 85), "grade-6": (45, 75),
    "grade-5": (45, 75), "grade-4": (50, 70), "grade-3": (55, 70), "grade-2": (55, 75), "grade-1": (70, 85),
    "candidate-master": (70,),
}  # fmt: skip
LADDER = [*PERCENTAGES, "association-master"]
PROVINCIAL_PLACES = {"association-master": 3, "candidate-master": 8, "grade-1": 16, "grade-2": 32}


def add_defaults(apps: Apps, schema_editor: object) -> None:
    titles = apps.get_model("federation", "Title").objects.in_bulk(field_name="code")
    operator = apps.get_model("federation", "User").objects.get(is_operator=True)
    steps = [
        {"held": held, "percent": str(percent), "earns": earns}
        for rung, (held, percentages) in enumerate(PERCENTAGES.items())
        for percent, earns in zip(percentages, LADDER[rung + 1 :], strict=False)
        if earns in titles and (not held or held in titles)
    ]
    apps.get_model("titles", "PromotionTable").objects.create(data={"steps": steps}, created_by=operator)
    for code in sorted(PROVINCIAL_PLACES.keys() & titles.keys()):
        for division in ("men", "women"):
            apps.get_model("titles", "Route").objects.create(
                title=titles[code],
                championship="provincial",
                group="A",
                division=division,
                places=PROVINCIAL_PLACES[code],
            )


class Migration(migrations.Migration):
    dependencies = [("titles", "0004_grades")]
    operations = [migrations.RunPython(add_defaults)]
