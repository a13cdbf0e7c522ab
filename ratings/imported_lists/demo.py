"""The demo has two years of lists from before the opening list, three to a year."""

import io
from datetime import date
from random import Random

from federation.core.tables.writer import write_csv
from federation.demo import demo_steps, opening_period
from federation.imports.running import import_file
from federation.site.permissions import operator
from ratings.imported_lists import services
from ratings.imported_lists.importers import OldListImporter
from ratings.national.models import ListEntry
from ratings.national.queries import published


@demo_steps.register(order=99)
def load() -> None:
    random, year = Random(17), opening_period().takes_effect.year
    opening = ListEntry.objects.filter(revision=published(opening_period()), listed=True).order_by("pk")
    ratings = {row[:3]: row[3] for row in opening.values_list("name", "sex", "unit", "rating") if row[3]}
    ratings["顾望川", "M", "黑龙江"] = 2560  # he stopped playing before the register began
    for day in (date(year - back, month, 1) for back in (1, 2) for month in (9, 5, 1)):
        ratings = {who: rating + random.randint(-14, 10) for who, rating in ratings.items()}
        text = io.StringIO()
        write_csv([("姓名", "性别", "单位", "等级分"), *((*who, rating) for who, rating in ratings.items())], text)
        importer = OldListImporter(operator(), day=day, source="示例象棋协会公告")
        import_file(importer, text.getvalue().encode(), "utf-8")
        services.publish(operator(), importer.old_list)
