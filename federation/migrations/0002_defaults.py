"""What every federation starts with: the operator, the rulebook, the titles and the units."""

from django.apps.registry import Apps
from django.db import migrations

RULEBOOK = {
    "floor_men": 2301,
    "floor_women": 2101,
    "small_field": 12,
    "rated_share": "2/3",
    "all_rated_below": 10,
    "min_units": 4,
    "unit_share": "1/3",
    "min_arbiters": 2,
    "arbiter_grade": "national",
    "min_players": 12,
    "unrated_share": "1/5",
    "entrant_titles": {"master": "grade-1", "grandmaster": "master"},
    "report_days": 14,
    "expectancy_steps": [4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138, 146, 154, 163, 171, 180, 189, 198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345, 358, 375, 392, 412, 433, 457, 485, 518, 560, 620, 736],
    "provisional_men": 2300,
    "provisional_women": 2100,
    "woman_counts_as": 2300,
    "k_new": 25,
    "k_established": 15,
    "k_top": 10,
    "k_top_rating": 2500,
    "new_events": 3,
    "new_games": 30,
    "first_rating_games": 5,
    "first_rating_share": "1/2",
    "first_rating_bonus": 25,
    "deductions": {"4": 20, "6": 50},
    "removal_periods": 8,
    "first_category_open": 2251,
    "first_category_women": 2051,
    "category_width": 25,
    "norm_targets": {"grandmaster": 2600, "master": 2450, "woman-grandmaster": 2400, "woman-master": 2250},
    "least_rate": "1/2",
    "half_point_from": "1/10",
    "whole_point_from": "3/5",
    "norm_games": 7,
    "application_events": 2,
    "application_games": 18,
    "norm_years": 4,
    "expiry_warning_months": 6,
    "notice_days": 7,
    "strict_rated_events": False,
    "host_not_counted": False,
    "host_exempt": False,
    "woman_value_on_both_sides": False,
    "floor_removes": False,
    "first_rating_by_table": False,
    "games_from_any_title_event": False,
    "lifts": {"grandmaster": 2550, "master": 2450, "woman-grandmaster": 2350, "woman-master": 2250},
    "open_standard_minutes": 60,
    "open_blitz_minutes": 10,
    "open_increment_moves": 60,
    "open_starts": {"grade-16": 1000, "grade-15": 1050, "grade-14": 1100, "grade-13": 1150, "grade-12": 1200, "grade-11": 1250, "grade-10": 1300, "grade-9": 1350, "grade-8": 1400, "grade-7": 1450, "grade-6": 1500, "grade-5": 1550, "grade-4": 1600, "grade-3": 1650, "grade-2": 1700, "grade-1": 1750, "candidate-master": 1850, "association-master": 1950, "master": 2050, "grandmaster": 2150},
    "open_start_ungraded": 1000,
    "open_start_adult": 1450,
    "open_adult_age": 18,
    "open_k": {"0": 50, "2000": 25, "2400": 15},
    "open_scale": 400,
    "ladder_starts": {"beginner": 400, "amateur": 1000, "professional": 1600},
    "ladder_k": {"0": 40, "1600": 30, "2100": 20},
    "ladder_floor": 100,
    "ladder_placement_games": 8,
    "ladder_placement_factor": 3,
    "ladder_bands": {"grade-15": 100, "grade-14": 200, "grade-13": 300, "grade-12": 400, "grade-11": 500, "grade-10": 600, "grade-9": 700, "grade-8": 800, "grade-7": 900, "grade-6": 1000, "grade-5": 1100, "grade-4": 1200, "grade-3": 1300, "grade-2": 1400, "grade-1": 1500, "association-candidate": 1600, "association-master": 1700, "league-candidate": 1800, "league-master": 1950, "national-master": 2100, "international-master": 2300, "international-grandmaster": 2500},
    "ladder_first_gap": 50,
    "ladder_gap_per_second": 5,
    "ladder_normal_gap": 200,
    "ladder_few_players": 10,
    "ladder_rematch_seconds": 60,
}  # fmt: skip

NUMERALS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二", "十三", "十四", "十五", "十六")
# Levels are ten apart, which leaves room for a federation's own titles.
TITLES = [
    *(
        (f"grade-{n}", f"{word}级棋士", f"Grade {n}", 170 - 10 * n, False, f"{word}级\n{n}级棋士\n{n}级")
        for n, word in enumerate(NUMERALS, 1)
    ),
    ("candidate-master", "候补棋协大师", "Candidate master", 170, False, "地方大师\n棋协候补大师"),
    ("association-master", "棋协大师", "Association master", 180, False, ""),
    ("master", "大师", "Master", 190, False, "国家大师\n象棋大师"),
    ("woman-master", "女子大师", "Woman master", 190, True, "女子象棋大师"),
    ("grandmaster", "特级大师", "Grandmaster", 200, False, "象棋特级大师\n特大"),
    ("woman-grandmaster", "女子特级大师", "Woman grandmaster", 200, True, "女子象棋特级大师"),
]
UNITS = {
    "municipality": "北京 天津 上海 重庆",
    "province": "河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州 云南 陕西 甘肃 青海",
    "region": "内蒙古 广西 西藏 宁夏 新疆",
    "city": "大连 青岛 宁波 厦门 深圳",
    "army": "解放军",
    "industry": "火车头 煤矿",
}


def add_defaults(apps: Apps, schema_editor: object) -> None:
    user, federation, rulebook, title, unit = (
        apps.get_model("federation", name).objects
        for name in ("User", "Federation", "RulebookVersion", "Title", "Unit")
    )
    # No form accepts this username, and no password matches "!".
    operator = user.create(username="(operator)", name="operator", password="!", is_active=False, is_operator=True)
    federation.create(id=1)
    rulebook.create(number=1, data=RULEBOOK, created_by=operator)
    for code, name_zh, name_en, level, for_women, spellings in TITLES:
        title.create(code=code, name_zh=name_zh, name_en=name_en, level=level, for_women=for_women, spellings=spellings)
    for kind, names in UNITS.items():
        for name in names.split():
            unit.create(name=name, key=name, kind=kind)


class Migration(migrations.Migration):
    dependencies = [("federation", "0001_initial")]
    operations = [migrations.RunPython(add_defaults)]
