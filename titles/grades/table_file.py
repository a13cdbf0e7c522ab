"""The promotion table as staff type or import it."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.tables.chinese import in_chinese
from federation.core.tables.numbers import read_percent
from federation.imports.table import each_line, read_table
from federation.register.models import Title
from federation.register.queries import titles as title_queries
from federation.register.queries.titles import title_key, titles_by_spelling
from titles.grades import queries
from titles.rules.promotions import PromotionRules, PromotionStep

HEADERS = {"from": ("原等级", "现有等级"), "percent": ("得分率", "胜率"), "to": ("晋升等级", "新等级")}
NO_GRADE = {"", "-", "—", "无", "无等级", "無", "無等級", "none", "no grade"}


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


def read_steps(data: bytes) -> tuple[tuple[PromotionStep, ...], list[str]]:
    """It returns the steps, and warnings about what was not read."""
    table, titles, levels = read_table(data, HEADERS, list(HEADERS)), titles_by_spelling(), queries.levels()
    steps: list[PromotionStep] = []

    def read(values: Mapping[str, str]) -> None:
        held = "" if values["from"].strip("' ").lower() in NO_GRADE else read_grade(values["from"], titles).code
        new = PromotionStep(held, _read_percent(values["percent"]), read_grade(values["to"], titles).code)
        if levels[new.earns] <= levels.get(held, -1):
            raise RefusalError(_("The grade earned must be above the grade held."))
        for other in (step for step in steps if step.held == held):
            if (new.percent - other.percent) * (levels[new.earns] - levels[other.earns]) <= 0:
                raise RefusalError(
                    _("This repeats or contradicts an earlier line: a higher grade needs a higher rate.")
                )
        steps.append(new)

    each_line(table.lines, read)
    return tuple(steps), table.warnings


def table_rows(table: PromotionRules, language: str) -> Iterator[Sequence[object]]:
    """It returns what `read_steps` reads."""
    names = dict(Title.objects.values_list("code", "name_zh"))
    rows: list[Sequence[object]] = [
        list(HEADERS),
        *((each.held, f"{each.percent}%", each.earns) for each in table.steps),
    ]
    headings = {column: spellings[0] for column, spellings in HEADERS.items()}
    return in_chinese(rows, language, headings, {"from": {**names, "": "无"}, "to": names})
