"""The two rankings of the association's scheme. Its table of points isn't published, so this one is invented."""

from django.apps.registry import Apps
from django.db import migrations

WINNERS = {"A": 1500, "B": 1000, "C": 500, "D": 250, "E": 100}
PERCENT = {1: 100, 2: 65, 4: 39, 8: 22, 16: 13, 32: 7}  # by each band's last rank
RANKINGS = [
    ("open", "竞赛积分排名", "Open ranking", {"best": 10}),
    ("youth", "青少年积分排名", "Youth ranking", {"best": 6, "oldest": 18}),
]


def add_defaults(apps: Apps, schema_editor: object) -> None:
    operator = apps.get_model("federation", "User").objects.get(is_operator=True)
    points = {level: [(most * share + 50) // 100 for share in PERCENT.values()] for level, most in WINNERS.items()}
    for code, name_zh, name_en, own in RANKINGS:
        ranking = apps.get_model("rankings", "Ranking").objects.create(code=code, name_zh=name_zh, name_en=name_en)
        data = {"last_ranks": list(PERCENT), "points": points, "window_days": 364, "ties": ["best"], **own}
        apps.get_model("rankings", "Table").objects.create(
            ranking=ranking, number=1, data=data, is_invented=True, created_by=operator
        )


class Migration(migrations.Migration):
    dependencies = [("rankings", "0001_initial")]
    operations = [migrations.RunPython(add_defaults)]
