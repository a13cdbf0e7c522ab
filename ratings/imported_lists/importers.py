"""An old list's rows are imported as they stand."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.errors import RefusalError
from federation.core.names import read_name
from federation.core.tables.titles import sex_under, sexes_in
from federation.imports.columns import ID_LIKE, NAME_LIKE, SEX_LIKE, SEXES, Column
from federation.imports.importer import Importer, register
from federation.imports.rows import Outcome, Row
from federation.imports.widgets import between, one_of
from federation.register.queries.titles import title_key, titles_by_spelling
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.imported_lists import services
from ratings.imported_lists.forms import OldListOptionsForm
from ratings.imported_lists.matching import tie_to_erased, tie_to_players
from ratings.imported_lists.models import OldEntry, OldList


@register
class OldListImporter(Importer):
    """The list is saved out of the public's sight, so that staff can check whose its rows are."""

    kind = "old-list"
    page_title = gettext_lazy("Old lists")
    help_text = gettext_lazy("It needs a name and a rating. A rank, ID, sex, unit and title are read too.")
    max_rows = 50_000
    batch_size = sys.maxsize  # Ranks and doubtful rows depend on the whole list.

    rank = Column(gettext_lazy("Rank"), ("名次", "排名", "位次"), between(1, 10**6), looks_like=r"\d{1,3}")
    id = Column(gettext_lazy("ID"), ("编号", "棋手编号", "棋手ID", "注册号", "会员号"), looks_like=ID_LIKE)
    name = Column(gettext_lazy("Name"), ("姓名",), read_name, required=True, looks_like=rf"(?!.*大师$){NAME_LIKE}")
    sex = Column(gettext_lazy("Sex"), ("性别",), one_of(SEXES), looks_like=SEX_LIKE)
    unit = Column(gettext_lazy("Unit"), ("单位", "代表单位", "注册单位", "所属单位"))
    title = Column(gettext_lazy("Title"), ("称号",), looks_like=r".*大师")
    rating = Column(gettext_lazy("Rating"), ("等级分",), between(100, 3999), required=True, looks_like=r"[1-3]\d{3}")

    example = (
        {"rank": "1", "name": "顾望川", "sex": "男", "unit": "黑龙江", "title": "特级大师", "rating": "2600"},
        {"rank": "1", "name": "纪云舒", "sex": "女", "unit": "江苏", "rating": "2350"},
    )
    old_list: OldList

    def require_permission(self) -> None:
        require(self.actor, Can.CLOSE_PERIODS)

    def start_url(self) -> str:
        return reverse("old_lists")

    def done_url(self) -> str:
        return self.old_list.desk_url

    def options_form(self, **kwargs: Any) -> OldListOptionsForm:
        return OldListOptionsForm(**kwargs)

    def lock(self) -> None:
        site.lock()

    def reason_to_leave_out(self, filled: Sequence[str]) -> str:
        is_title = len(filled) == 1 and sexes_in(filled[0])
        return _("It is a title, and applies to the rows below it.") if is_title else ""

    def prepare(self, rows: Sequence[Row]) -> None:
        """A title's sex holds until another names one, or until a new table begins, as on the next sheet."""
        services.check_day(self.options["day"])
        if len(rows) > self.max_rows:
            raise RefusalError(_("An old list has at most %s rows.") % self.max_rows)
        self._entries: list[OldEntry] = []
        self._sexes: dict[Row, str] = {}
        titled, last_sheet = "", ""
        for row in rows:
            sheet = row.place.rpartition(" ")[0]
            is_new = sheet != last_sheet or (row.titles and row.cells.get("rank") == "1")
            if (named := sex_under(row.titles)) is not None or is_new:
                titled = named or ""
            of_sheet, last_sheet = [code for code, words in SEXES.items() if words[0] in sheet], sheet
            self._sexes[row] = titled or (of_sheet[0] if len(of_sheet) == 1 else self.options.get("sex", ""))

    def check_rows(self, rows: Sequence[Row]) -> None:
        titles = titles_by_spelling()
        for row in rows:
            id, unit, title = (row.values[name] or "" for name in ("id", "unit", "title"))
            row.instance = OldEntry(
                stated_id=id,
                name=row.values["name"],
                sex=row.values["sex"] or self._sexes[row],
                unit=unit,
                title=known.code if (known := titles.get(title_key(title))) else title,
                rating=row.values["rating"],
                rank=row.values["rank"] or 0,
            )
        entries = [row.instance for row in rows]
        tie_to_players(entries, self.options["day"])
        tie_to_erased(entries)
        for row, entry in zip(rows, entries, strict=True):
            entry.sex = entry.sex or (entry.player.sex if entry.player else "")
            if not entry.sex:
                message = _(
                    "The file doesn't say whether %s is a man or a woman. Choose one, or add a column for the sex."
                )
                row.refuse(message % entry.name)
        services.fill_in_ranks(entries)

    def save_rows(self, rows: Sequence[Row]) -> None:
        self._entries += [row.instance for row in rows]

    def finish(self, outcome: Outcome) -> None:
        self.old_list = OldList(day=self.options["day"], source=self.options.get("source", ""))
        self.old_list.warnings = outcome.warnings
        services.add_list(self.actor, self.old_list, self._entries)

    def describe(self, row: Row) -> Iterator[str]:
        entry = row.instance
        whose = entry.public_id or (_("Awaiting your check") if entry.suggested else _("Not in the register"))
        facts = (entry.name, f"{_('Rank')} {entry.rank}", entry.get_sex_display(), entry.unit, row.values["title"])
        return (str(each) for each in (*facts, entry.rating, whose) if each)
