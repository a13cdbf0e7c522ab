"""A download's Chinese headings and values are spelt so that the importers read them back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from federation.core.traditional import to_traditional

LANGUAGES = ("zh-hans", "zh-hant")
HEADINGS = {
    "id": "编号", "name": "姓名", "sex": "性别", "unit": "单位", "birth_date": "出生日期", "title": "等级称号",
    "grade": "等级", "valid_until": "注册有效期", "rank": "名次", "rating": "等级分", "category": "比赛等级",
}  # fmt: skip
VALUES = {
    "sex": {"M": "男", "F": "女"},
    "grade": {"international": "国际级", "national": "国家级", "first": "一级", "second": "二级", "third": "三级"},
}
Rows = Iterable[Sequence[object]]


def in_script(simplified: str, language: str) -> str:
    return to_traditional(simplified) if language == "zh-hant" else simplified


def in_chinese(
    rows: Rows,
    language: str,
    headings: Mapping[str, str] | None = None,
    values: Mapping[str, Mapping[str, str]] | None = None,
) -> Iterator[Sequence[object]]:
    """`headings` and `values` add a table's own words, by column. Any other language leaves the rows as they are."""
    rest = iter(rows)
    if language not in LANGUAGES:
        yield from rest
        return
    columns = list(map(str, next(rest)))
    headings, values = {**HEADINGS, **(headings or {})}, {**VALUES, **(values or {})}
    yield [in_script(headings.get(column, column), language) for column in columns]
    words = [{code: in_script(word, language) for code, word in values.get(column, {}).items()} for column in columns]
    for row in rest:
        yield [known.get(str(cell), cell) if known else cell for known, cell in zip(words, row, strict=True)]
