from collections.abc import Iterator, Sequence

from django.utils import translation

from federation.core.numbers import from_halves, from_hundredths
from federation.core.tables.chinese import LANGUAGES, in_chinese, in_script
from federation.register.models import Sex
from federation.register.queries.titles import title_names
from ratings.national.engine.records import Kind
from ratings.national.models import LedgerLine, ListEntry, Revision

LIST_COLUMNS = ("rank", "id", "name", "sex", "unit", "title", "rating", "change", "games")
CHANGE_COLUMNS = ("id", "kind", "event", "games", "score", "average", "expected", "k", "change")
CHINESE_COLUMNS = {
    "change": "升降", "kind": "类别", "event": "赛事编号", "score": "得分", "average": "平均分",
    "expected": "期望得分", "k": "K值",
    "games": "本期对局数",  # not 对局数, which an import takes for a whole career's
}  # fmt: skip
CHINESE_KINDS = {
    "event": "比赛", "first_rating": "首次定分", "inactivity": "未参赛减分", "removal": "取消等级分",
    "title_lift": "称号提分",
}  # fmt: skip


def list_table(revision: Revision, below_floor: bool = False) -> Iterator[Sequence[object]]:
    entries = ListEntry.objects.filter(revision=revision, rank__isnull=False).order_by("position")
    if not below_floor:
        entries = entries.filter(listed=True)
    yield LIST_COLUMNS
    for sex in Sex.values:
        yield from entries.filter(sex=sex).values_list("rank", "public_id", *LIST_COLUMNS[2:]).iterator(10_000)


def changes_table(revision: Revision) -> Iterator[Sequence[object]]:
    ids = dict(ListEntry.objects.filter(revision=revision).values_list("player", "public_id").iterator(10_000))
    lines = LedgerLine.objects.filter(revision=revision).order_by("player", "pk")
    yield CHANGE_COLUMNS
    columns = ("player", "kind", "source", "games", "score", "average", "expected", "k", "change")
    for player, kind, source, games, score, average, expected, k, change in lines.values_list(*columns).iterator(
        10_000
    ):
        event = source if kind == Kind.EVENT else ""
        figures = (from_halves(score), average, from_hundredths(expected), k, from_hundredths(change))
        yield (ids[player], kind, event, games, *figures)


def period_sheets(revision: Revision, language: str = "") -> dict[str, Iterator[Sequence[object]]]:
    entries, changes = list_table(revision, below_floor=True), changes_table(revision)
    if language not in LANGUAGES:
        return {"list": entries, "changes": changes}
    with translation.override(language):
        values = {"title": title_names(), "kind": CHINESE_KINDS}
    return {
        in_script("等级分名单", language): in_chinese(entries, language, CHINESE_COLUMNS, values),
        in_script("等级分变动表", language): in_chinese(changes, language, CHINESE_COLUMNS, values),
    }
