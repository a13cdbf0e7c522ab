"""The promotion table as staff type or import it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.tables.chinese import in_chinese
from federation.core.tables.numbers import read_percent
from federation.imports.columns import Column
from federation.imports.importer import TableResource
from federation.imports.rows import Row
from federation.imports.running import read_whole
from federation.register.models import Title
from federation.register.queries import titles as title_queries
from federation.register.queries.titles import title_key, titles_by_spelling
from titles.grades import queries
from titles.rules.promotions import PromotionRules, PromotionStep

HEADERS = {"from": ("原等级", "现有等级"), "percent": ("得分率", "胜率"), "to": ("晋升等级", "新等级")}
NO_GRADE = {"无等级", "無等級", "no grade"}


def read_grade(text: str, titles: Mapping[str, Title]) -> Title:
    title = titles.get(title_key(text))
    if title is None or not title_queries.is_grade(title):
        raise RefusalError(_("%s is not an amateur grade.") % f"“{text}”")
    return title


def _read_percent(text: str) -> Decimal:
    percent = read_percent(text)
    if not 1 <= percent <= 100:
        raise RefusalError(_("“%s” is not a percentage from 1 to 100.") % text)
    return percent


class StepResource(TableResource):
    def __init__(self) -> None:
        super().__init__()
        titles = titles_by_spelling()

        def grade(text: str) -> str:
            return read_grade(text, titles).code

        readers = {"from": lambda text: "" if text.lower() in NO_GRADE else grade(text), "percent": _read_percent}
        for name, spellings in HEADERS.items():
            self.fields[name] = column = Column(name, spellings, readers.get(name, grade), required=name != "from")
            column.column_name, column.required = name, True  # "from" needs its column, though not every cell.

    def check_rows(self, rows: Sequence[Row]) -> None:
        levels, earlier = queries.levels(), defaultdict[str, list[PromotionStep]](list)
        for row in rows:
            new = row.instance = PromotionStep(row.values["from"] or "", row.values["percent"], row.values["to"])
            if levels[new.earns] <= levels.get(new.held, -1):
                row.refuse(_("The grade earned must be above the grade held."))
            elif any(
                (new.percent - other.percent) * (levels[new.earns] - levels[other.earns]) <= 0
                for other in earlier[new.held]
            ):
                row.refuse(_("This repeats or contradicts an earlier line: a higher grade needs a higher rate."))
            else:
                earlier[new.held].append(new)


def read_steps(data: bytes) -> tuple[tuple[PromotionStep, ...], list[str]]:
    rows, warnings = read_whole(StepResource(), data)
    return tuple(row.instance for row in rows), warnings


def table_rows(table: PromotionRules, language: str) -> Iterator[Sequence[object]]:
    names = dict(Title.objects.values_list("code", "name_zh"))
    rows: list[Sequence[object]] = [
        list(HEADERS),
        *((each.held, f"{each.percent}%", each.earns) for each in table.steps),
    ]
    headings = {column: spellings[0] for column, spellings in HEADERS.items()}
    return in_chinese(rows, language, headings, {"from": {**names, "": "无"}, "to": names})
