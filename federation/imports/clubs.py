from collections.abc import Iterable, Sequence
from copy import copy

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.names import name_key, read_name, unit_key
from federation.imports.columns import Column
from federation.imports.importer import Importer, register
from federation.imports.rows import Row, Status
from federation.imports.widgets import one_of
from federation.register.models import Club, Unit
from federation.register.queries.clubs import clubs_by_key
from federation.register.queries.units import units_by_key
from federation.register.services import clubs
from federation.site import services as site
from federation.site.permissions import Can, require

KINDS = {"club": ("俱乐部", "棋社", "棋院", "培训机构", "机构"), "school": ("学校", "小学", "中学", "幼儿园")}
DETAILS = ("kind", "unit", "contact", "phone")


@register
class ClubImporter(Importer):
    """A known name changes that club, and an empty cell leaves what the register has."""

    kind = "clubs"
    page_title = gettext_lazy("Import clubs and schools")
    help_text = gettext_lazy(
        "Each line needs the name and the unit. Only staff see the contact person and the telephone."
    )
    max_rows = 5000

    name = Column(
        gettext_lazy("Club or school"),
        (
            "名称",
            "俱乐部或学校",
            "俱乐部",
            "学校",
            "俱乐部名称",
            "学校名称",
            "机构名称",
            "club",
            "school",
            "club or school",
        ),
        read_name,
        required=True,
    )
    unit = Column(gettext_lazy("Unit"), ("单位", "所属单位", "地市", "城市", "所在地", "所在市", "区县", "city"))
    type = Column(gettext_lazy("Kind"), ("类别", "类型", "种类", "性质", "kind"), one_of(KINDS))
    contact = Column(gettext_lazy("Contact person"), ("联系人", "负责人", "contact person"))
    phone = Column(gettext_lazy("Telephone"), ("联系电话", "电话", "手机", "手机号", "联系方式", "telephone", "mobile"))

    example = (
        {"name": "青禾棋社", "unit": "江苏", "type": "俱乐部", "contact": "陆棠", "phone": "025-00000000"},
        {"name": "青禾小学", "unit": "江苏", "type": "学校"},
    )

    def require_permission(self) -> None:
        require(self.actor, Can.EDIT_REGISTER)

    def start_url(self) -> str:
        return reverse("import_clubs")

    def done_url(self) -> str:
        return reverse("register_clubs")

    def lock(self) -> None:
        site.lock()

    def prepare(self, rows: Sequence[Row]) -> None:
        self._units, self._clubs, self._seen = units_by_key(), clubs_by_key(), dict[str, str]()
        self.fields["unit"].widget.read = self._unit
        for name in ("name", "contact", "phone"):
            self.fields[name].widget.validate = Club._meta.get_field(name).run_validators  # type: ignore[union-attr]

    def _unit(self, name: str) -> Unit:
        if unit_key(name) not in self._units:
            raise ValueError(_("“%s” is not among the register's units. Add it there first.") % name)
        return self._units[unit_key(name)]

    def check_rows(self, rows: Sequence[Row]) -> None:
        for row in rows:
            stored = self._clubs.get(name_key(row.values["name"]))
            club = row.instance = copy(stored) if stored else clubs.new_club(row.values["name"])
            for field, column in zip(DETAILS, ("type", "unit", "contact", "phone"), strict=True):
                if value := row.values.get(column):
                    setattr(club, field, value)
            if club.key in self._seen:
                row.refuse(_("Line %s has this club too.") % self._seen[club.key])
            elif stored:
                is_same = all(getattr(club, field) == getattr(stored, field) for field in DETAILS)
                row.status = Status.UNCHANGED if is_same else Status.CHANGED
            elif unit := self._units.get(unit_key(club.name)):
                row.refuse(_("The unit %s already exists.") % unit)
            elif not club.unit_id:
                row.refuse(_("A new club needs its unit."))
            self._seen.setdefault(club.key, row.place)

    def describe(self, row: Row) -> Iterable[str]:
        club = row.instance
        return [club.name, club.get_kind_display(), club.unit.name, club.contact, club.phone]

    def save_rows(self, rows: Sequence[Row]) -> None:
        clubs.add_clubs(self.actor, [row.instance for row in rows if row.status == Status.ADDED], self.filename)
        clubs.change_clubs(self.actor, [row.instance for row in rows if row.status == Status.CHANGED], self.filename)
