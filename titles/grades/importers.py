"""The results of tests are imported, and so are grades that were awarded before the site."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.errors import RefusalError
from federation.core.names import read_name
from federation.core.tables.dates import read_date
from federation.imports.columns import DATE_LIKE, ID_LIKE, NAME_LIKE, Column
from federation.imports.importer import Importer, register
from federation.imports.rows import Row, Status
from federation.register.matching import Outcome, PlayerMatcher, Strictness, Wanted
from federation.register.models import Player
from federation.register.queries.titles import titles_by_spelling
from federation.site import services as site
from federation.site.permissions import Can, require
from titles.certificates.grade_design import plain_number
from titles.grades.forms import RecordForm
from titles.grades.services.records import GradeRecords
from titles.grades.table_file import read_grade


@register
class GradeImporter(Importer):
    kind = "grades"
    page_title = gettext_lazy("Record tests and earlier awards")
    help_text = gettext_lazy("Each line needs the grade, and either the ID or the name and unit.")
    max_rows = batch_size = 5000  # They are recorded under the site's lock.

    id = Column(gettext_lazy("ID"), ("编号", "棋手编号"), str, looks_like=ID_LIKE)
    name = Column(gettext_lazy("Name"), ("姓名",), read_name, looks_like=rf"(?!.*(级|棋士)$){NAME_LIKE}")
    unit = Column(gettext_lazy("Unit"), ("单位",))
    grade = Column(
        gettext_lazy("Grade"), ("等级", "等级称号", "称号", "title"), required=True, looks_like=r".+(级|棋士)|grade.\d+"
    )
    date = Column(
        gettext_lazy("Awarded on"), ("授予日期", "日期", "发证日期", "awarded_on"), read_date, looks_like=DATE_LIKE
    )
    certificate = Column(gettext_lazy("Certificate number"), ("证书编号", "证书号", "certificate number"), plain_number)
    event = Column(gettext_lazy("Name of the event"), ("赛事", "赛事名称", "比赛名称"))

    one_of = ("id", "name")
    example = (
        {"name": "纪云舒", "unit": "江苏", "grade": "十级", "date": "2023-05-01", "certificate": "2023-007"},
        {"id": "00012", "grade": "三级", "date": "2024-10-03"},
    )

    def require_permission(self) -> None:
        require(self.actor, Can.DECIDE_TITLES)

    def start_url(self) -> str:
        return reverse("record_grades")

    def done_url(self) -> str:
        return reverse("grade_events")

    def options_form(self, **kwargs: Any) -> RecordForm:
        return RecordForm(**kwargs)

    def lock(self) -> None:
        site.lock()

    def prepare(self, rows: Sequence[Row]) -> None:
        titles = titles_by_spelling()
        self.fields["grade"].widget.read = lambda text: read_grade(text, titles)

    def check_rows(self, rows: Sequence[Row]) -> None:
        wanted = {row: Wanted(*(row.values[name] or "" for name in Wanted._fields)) for row in rows}
        matcher, players = PlayerMatcher(wanted.values()), {}
        for row in rows:
            with row.refusing():
                players[row] = _player(matcher, wanted[row])
        numbers = (row.values["certificate"] or "" for row in players)
        self.records = GradeRecords(self.actor, self.options["basis"], players.values(), numbers)
        for row, player in players.items():
            values, on = row.values, row.values["date"] or self.options.get("day")
            with row.refusing():
                row.instance, is_new = self.records.add(
                    player, values["grade"], on, values["certificate"] or "", values["event"] or ""
                )
                row.status = Status.UNCHANGED if not is_new else Status.CHANGED if row.instance.pk else Status.ADDED
                if row.status == Status.CHANGED:
                    row.remark(_("The register has this grade already. It gets this day and certificate number."))

    def save_rows(self, rows: Sequence[Row]) -> None:
        self.records.save(self.options.get("reason", ""))

    def describe(self, row: Row) -> Iterator[str]:
        award = row.instance
        facts = (award.player.name, award.title, award.player.public_id, award.awarded_on, row.values["certificate"])
        return (str(each) for each in facts if each)


def _player(matcher: PlayerMatcher, row: Wanted) -> Player:
    outcome, player, candidates = matcher.find(row, Strictness(id_outweighs_name=not row.name))
    if player:
        return player
    if outcome is Outcome.UNKNOWN_ID:
        raise RefusalError(_("No player has the ID %s.") % row.id)
    if outcome is Outcome.NAME_DISAGREES:
        raise RefusalError(_("The ID %(id)s is that of %(name)s.") % {"id": row.id, "name": candidates[0].name})
    raise RefusalError(_("The name and the unit don't lead to exactly one player of the register. Give the ID."))
