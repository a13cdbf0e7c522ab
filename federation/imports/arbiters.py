from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.names import name_key, read_name, unit_key
from federation.core.tables.dates import read_date
from federation.imports import writing
from federation.imports.changes import LABELS
from federation.imports.columns import ID_LIKE, NAME_LIKE, Column
from federation.imports.importer import register
from federation.imports.matching import Cells
from federation.imports.people import PeopleImporter
from federation.imports.rows import Row
from federation.imports.widgets import BLANKS, one_of
from federation.register.models import Arbiter
from federation.register.queries.units import units_by_key
from federation.register.services import arbiters

GRADES = {
    "international": ("国际级", "国际", "国际级裁判", "国际级裁判员"),
    "national": ("国家级", "国家", "国家级裁判", "国家级裁判员"),
    "first": ("一级", "1级", "1", "first grade", "国家一级", "一级裁判", "一级裁判员"),
    "second": ("二级", "2级", "2", "second grade", "国家二级", "二级裁判", "二级裁判员"),
    "third": ("三级", "3级", "3", "third grade", "国家三级", "三级裁判", "三级裁判员"),
}
GRADE_LIKE = r".+级(裁判员?)?"


@register
class ArbiterImporter(PeopleImporter):
    kind, model = "arbiters", Arbiter
    page_title = gettext_lazy("Import arbiters")
    help_text = gettext_lazy("Each line needs the name and the grade.")

    id = Column(
        gettext_lazy("ID"),
        ("编号", "裁判编号", "裁判员编号", "注册号", "证书编号", "arbiter id"),
        str,
        looks_like=ID_LIKE,
    )
    name = Column(
        LABELS["name"],
        ("姓名", "裁判", "裁判员", "裁判员姓名", "arbiter", "full name"),
        read_name,
        required=True,
        looks_like=rf"(?!{GRADE_LIKE}$){NAME_LIKE}",
    )
    grade = Column(
        LABELS["grade"],
        ("等级", "级别", "裁判等级", "技术等级", "level"),
        one_of(GRADES),
        required=True,
        looks_like=GRADE_LIKE,
    )
    valid_until = Column(
        LABELS["valid_until"],
        ("注册有效期", "有效期", "有效期至", "注册有效期至", "registered until", "expires"),
        read_date,
    )
    unit = Column(LABELS["unit"], ("单位", "所属单位", "注册单位"))
    grade_since = Column(
        LABELS["grade_since"], ("等级授予日期", "授予日期", "批准日期", "晋级日期", "grade held since"), read_date
    )

    attributes = {"id" if name == "public_id" else name: name for name in arbiters.ARBITER_FIELDS}
    example = (
        {
            "id": "C0021", "name": "陆棠", "grade": "国家级", "valid_until": "2035-12-31", "unit": "江苏",
            "grade_since": "2019-06-18",
        },
        {"name": "祝禾", "grade": "一级", "valid_until": "2034-06-30"},
    )  # fmt: skip

    def records(self) -> QuerySet[Arbiter]:
        return Arbiter.objects.select_related("unit").prefetch_related("former_grades")

    def exported(self) -> Iterator[Sequence[object]]:
        yield list(self.fields)
        shown = Arbiter.objects.filter(is_erased=False)
        for row in shown.values_list("public_id", "name", "grade", "valid_until", "unit__name", "grade_since"):
            yield [str(cell or "") for cell in row]

    def namesakes(self, names: list[str]) -> Callable[[str], list[Arbiter]]:
        """Arbiters have no search keys, and a name in Traditional characters is the same name."""
        by_key = defaultdict(list)
        for arbiter in Arbiter.objects.all() if names else ():
            by_key[name_key(arbiter.name)].append(arbiter)
        return lambda name: by_key[name_key(name)]

    def same_person(self, stored: Arbiter, cells: Cells) -> bool:
        return bool(self.cell(cells, "grade") == stored.grade)

    def probably_same_person(self, stored: Arbiter, cells: Cells) -> bool:
        """Arbiters are few, so a namesake of another grade has been promoted."""
        return True

    def marks(self, cells: Cells) -> Iterable[Hashable]:
        return [name_key(cells["name"])]

    def survey(self, rows: Iterable[Row]) -> None:
        units = units_by_key()
        self.fields["unit"].widget.read = lambda name: units.get(unit_key(name))
        super().survey(rows)

    def check_edits(self, rows: Sequence[Row]) -> None:
        for row in rows:
            edit = row.instance
            if (unit := row.cells.get("unit", "")).lower() not in BLANKS and not row.values["unit"]:
                row.remark(_("“%s” is not among the register's units, so it is not saved.") % unit)
            if "grade" in edit.changes and "grade_since" not in edit.changes:
                row.remark(_("With no new day, this grade replaces the old one for past events too."))
            if not edit.record.valid_until:
                row.remark(_("Without a valid registration, this arbiter doesn't count toward an event's two."))
            if edit.changes:
                with row.refusing():
                    edit.former_grade = arbiters.settle_grade(edit.stored, edit.record)

    @cached_property
    def words(self) -> Mapping[str, Mapping[Any, str]]:
        return {"grade": {code: str(label) for code, label in Arbiter.Grade.choices}}

    def save_rows(self, rows: Sequence[Row]) -> None:
        writing.write_arbiters(self.actor, [row.instance for row in rows], self.reason, self.fresh_ids)
