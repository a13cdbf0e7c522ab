import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from federation.core.errors import RefusalError
from federation.core.findings import NOWHERE, errors_in
from federation.core.names import read_name
from federation.core.tables.dates import read_date
from federation.core.wording import in_words
from federation.imports.columns import DATE_LIKE, ID_LIKE, NAME_LIKE, Column
from federation.imports.importer import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_UNPACKED_BYTES, Importer, register
from federation.imports.rows import Outcome, Row
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.rankings.points_file import read_level, read_ranks
from tournaments.crosstable import draft
from tournaments.placings.forms import ArchiveOptionsForm
from tournaments.placings.services.archive import Heading, OldResults
from tournaments.reports.matching import Match, match_rows


@register
class RanksImporter(Importer):
    """The options `event`, `last_day`, `level` and `host` stand for the cells that a file lacks."""

    kind = "old-ranks"
    page_title = gettext_lazy("Load old results")
    confirm_label = gettext_lazy("Load these results")
    help_text = gettext_lazy(
        "Columns: rank, name, and ID or unit. For several events at once, add the columns event, date and level."
    )
    max_bytes, max_unpacked_bytes = MAX_ARCHIVE_BYTES, MAX_ARCHIVE_UNPACKED_BYTES

    event = Column(
        gettext_lazy("Name of the event"), ("赛事", "赛事名称", "比赛", "比赛名称"), looks_like=r".+[赛杯].*"
    )
    last_day = Column(
        gettext_lazy("Last day"), ("结束日期", "日期", "比赛日期", "date", "end"), read_date, looks_like=DATE_LIKE
    )
    level = Column(gettext_lazy("Ranking level"), ("级别", "积分级别", "赛事级别", "赛事等级"), read_level)
    host = Column(gettext_lazy("Host unit"), ("承办单位", "主办单位"))
    section = Column(gettext_lazy("Section"), ("组别", "分组", "group", "category"))
    rank = Column(
        gettext_lazy("Rank"), ("名次", "排名", "place"), read_ranks, required=True, looks_like=r"\d{1,4}|第.+名|.军"
    )
    id = Column(gettext_lazy("ID"), ("编号",), str, looks_like=ID_LIKE)
    name = Column(gettext_lazy("Name"), ("姓名",), read_name, required=True, looks_like=NAME_LIKE)
    unit = Column(gettext_lazy("Unit"), ("单位",))

    example = (
        {"event": "个人赛", "last_day": "2023-10-08", "level": "A", "rank": "1", "name": "顾望川", "unit": "黑龙江"},
        {"event": "个人赛", "last_day": "2023-10-08", "level": "A", "rank": "2", "name": "裴知远", "unit": "上海"},
    )

    def require_permission(self) -> None:
        require(self.actor, Can.REVIEW_REPORTS)

    def start_url(self) -> str:
        return reverse("old_results")

    def options_form(self, **kwargs: Any) -> ArchiveOptionsForm:
        return ArchiveOptionsForm(**kwargs)

    def lock(self) -> None:
        site.lock()

    def read_title(self, text: str) -> Mapping[str, str]:
        text = text.rstrip(":： ")
        return {"section": text} if re.fullmatch(r"[^\s:：赛]{1,8}组|[男女]子", text) else {}

    def prepare(self, rows: Sequence[Row]) -> None:
        self.results = OldResults()
        self._sections: dict[tuple[Heading, str], str] = {}
        defaults = {name: str(self.options[name]) for name in Heading._fields if self.options.get(name)}
        for row in rows:
            row.cells.update({name: text for name, text in defaults.items() if not row.cells.get(name)})

    def check_rows(self, rows: Sequence[Row]) -> None:
        stated = [
            draft.Row(no, row.values["name"], row.values["id"] or "", row.values["unit"] or "")
            for no, row in enumerate(rows, 1)
        ]
        for row, match in zip(rows, match_rows(stated).values(), strict=True):
            with row.refusing():
                self._place(row, match)

    def _place(self, row: Row, match: Match) -> None:
        heading = Heading._make(row.values[name] or "" for name in Heading._fields)
        self.results.check(heading)
        if match.player:
            self._require_one_section(heading, match.player.sex, row.values["section"] or "")
            row.instance, row.status = match.player, self.results.add(heading, match.player, row.values["rank"][0])
            return
        fault = errors_in(match.findings)[0]
        if fault.code != "unknown_player":
            raise RefusalError(in_words(replace(fault, place=NOWHERE)))
        unknown = _("%s is not in the register.") % f"{match.row.name} {match.row.id}".strip()
        (row.leave_out if self.options.get("skips_unknown") else row.refuse)(unknown)

    def _require_one_section(self, heading: Heading, sex: str, section: str) -> None:
        """Men and women are ranked apart, but two sections of one sex would each have a winner of the event."""
        if section and (first := self._sections.setdefault((heading, sex), section)) != section:
            message = _("%(first)s and %(second)s are ranked apart. Give each its own event name and level.")
            raise RefusalError(message % {"first": first, "second": section})

    def save_rows(self, rows: Sequence[Row]) -> None:
        """An event's rows may lie in several batches, so `finish` saves the events."""

    def finish(self, outcome: Outcome) -> None:
        self.results.save(self.actor)

    def describe(self, row: Row) -> Iterator[str]:
        values, player = row.values, row.instance
        yield from (player.name, player.public_id, f"{_('Rank')} {values['rank'][0]}", values["event"])
        yield from (str(values["last_day"]), f"{_('Ranking level')} {values['level']}", values["host"] or "")

    def warnings(self) -> Iterator[str]:
        for event, count in self.results.dropped():
            message = _(
                "%(event)s is loaded already. Players who lose their ranks in it, as this table lacks them: %(count)s."
            )
            yield message % {"event": event.name, "count": count}
