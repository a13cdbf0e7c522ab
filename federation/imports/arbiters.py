from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from django.utils.translation import gettext as _
from import_export.fields import Field

from federation.core.models import User
from federation.core.names import name_key, read_name, unit_key
from federation.core.tables.dates import read_date
from federation.imports.matching import Values
from federation.imports.resource import RegisterResource
from federation.imports.row_results import RowResult
from federation.imports.widgets import BLANKS, Cell, one_of
from federation.register.models import Arbiter
from federation.register.queries.units import find_unit, units_by_key
from federation.register.services import arbiters

GRADES = {
    "international": ("国际级", "国际", "国际级裁判", "国际级裁判员"),
    "national": ("国家级", "国家", "国家级裁判", "国家级裁判员"),
    "first": ("一级", "1级", "1", "first grade", "国家一级", "一级裁判", "一级裁判员"),
    "second": ("二级", "2级", "2", "second grade", "国家二级", "二级裁判", "二级裁判员"),
    "third": ("三级", "3级", "3", "third grade", "国家三级", "三级裁判", "三级裁判员"),
}


class ArbiterResource(RegisterResource):
    headers = {
        "id": ("编号", "裁判编号", "裁判员编号", "注册号", "证书编号", "arbiter id"),
        "name": ("姓名", "裁判", "裁判员", "裁判员姓名", "arbiter", "full name"),
        "grade": ("等级", "级别", "裁判等级", "技术等级", "level"),
        "valid_until": ("注册有效期", "有效期", "有效期至", "注册有效期至", "registered until", "expires"),
        "unit": ("单位", "所属单位", "注册单位"),
        "grade_since": ("等级授予日期", "授予日期", "批准日期", "晋级日期", "grade held since"),
    }
    required = ("name", "grade")

    id = Field("public_id", "id", Cell(str), saves_null_values=False)
    name = Field("name", "name", Cell(read_name, required=True))
    grade = Field("grade", "grade", Cell(one_of(GRADES), required=True))
    valid_until = Field("valid_until", "valid_until", Cell(read_date), saves_null_values=False)
    unit = Field("unit", "unit", Cell(str), saves_null_values=False)
    grade_since = Field("grade_since", "grade_since", Cell(read_date), saves_null_values=False)

    class Meta:
        model = Arbiter
        fields = ("id", "name", "grade", "valid_until", "unit", "grade_since")

    def __init__(self) -> None:
        super().__init__()
        units = units_by_key()
        self.fields["unit"].widget.read = lambda name: units.get(unit_key(name))

    def exported(self) -> Iterator[list[str]]:
        columns = ["id", "name", "grade", "valid_until"]
        yield columns
        for arbiter in Arbiter.objects.filter(is_erased=False):
            yield self.export_resource(arbiter, columns)

    def namesakes(self, names: list[str]) -> Callable[[str], list[Arbiter]]:
        """Arbiters have no search keys, and a name in Traditional characters is the same name."""
        by_key = defaultdict(list)
        for arbiter in Arbiter.objects.all() if names else ():
            by_key[name_key(arbiter.name)].append(arbiter)
        return lambda name: by_key[name_key(name)]

    def same_person(self, stored: Arbiter, values: Values) -> bool:
        return bool(self.cell(values, "grade") == stored.grade)

    def probably_same_person(self, stored: Arbiter, values: Values) -> bool:
        """Arbiters are few, so a namesake of another grade has been promoted."""
        return True

    def marks(self, values: Values) -> Iterable[Hashable]:
        return [name_key(values["name"])]

    def store(self, actor: User, instance: Arbiter, reason: str) -> None:
        arbiters.save_arbiter(actor, instance, reason)

    def check(self, verdict: RowResult) -> None:
        if (unit := verdict.line.values.get("unit", "")).lower() not in BLANKS and not find_unit(unit):
            verdict.warnings.append(_("“%s” is not among the register's units, so it is not saved.") % unit)
        if "grade" in verdict.changes and "grade_since" not in verdict.changes:
            verdict.warnings.append(_("With no new day, this grade replaces the old one for past events too."))
        if not verdict.instance.valid_until:
            verdict.warnings.append(
                _("Without a valid registration, this arbiter doesn't count toward an event's two.")
            )
