"""A list's CSV, XLSX and PDF, and its table of changes, are laid out here."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from federation.core.numbers import from_halves, from_hundredths
from federation.core.pdf import render_pdf, unprintable, warning_of_unprintable
from federation.core.tables.chinese import LANGUAGES, in_chinese, in_script
from federation.core.tables.writer import write_csv, write_xlsx
from federation.register.models import Sex
from federation.register.queries.titles import title_names
from federation.site.models import Federation
from ratings.national.engine.records import Kind
from ratings.national.lists import queries
from ratings.national.models import LedgerLine, ListEntry, Revision

PRINTED = 2000  # of each sex, in the PDF

# The export of an open rating pool has the same columns.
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


def list_csv(revision: Revision) -> bytes:
    text = io.StringIO()
    write_csv(list_table(revision), text)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def worded_table(entries: QuerySet[ListEntry], most: int | None = None) -> Iterator[Sequence[object]]:
    titles = title_names()
    yield _("Rank"), _("ID"), _("Name"), _("Unit"), _("Title"), _("Rating"), _("Change"), _("Games")
    columns = ("rank", "public_id", "name", "unit", "title", "rating", "change", "games")
    for row in entries.values_list(*columns)[:most].iterator(10_000):
        yield *row[:4], titles.get(row[4], ""), *row[5:]


def _tables(revision: Revision, most: int | None = None) -> dict[str, Iterator[Sequence[object]]]:
    sexes = {_("Men"): Sex.MAN, _("Women"): Sex.WOMAN}
    return {name: worded_table(queries.listed(revision, sex), most) for name, sex in sexes.items()}


def unprintable_entries(revisions: Iterable[Revision]) -> list[tuple[Any, str]]:
    """It returns those whom the lists' PDFs would print with a substitute, each with a warning."""
    printed = (queries.listed(revision, sex)[:PRINTED] for revision in revisions for sex in Sex.values)
    entries = {entry.player_id: entry for rows in printed for entry in queries.shown(rows)}.values()
    missing = unprintable("".join(entry.name + entry.unit for entry in entries))
    found = ((entry, [each for each in missing if each in entry.name + entry.unit]) for entry in entries)
    return [(entry, warning_of_unprintable(characters)) for entry, characters in found if characters]


def list_xlsx(revision: Revision) -> bytes:
    return write_xlsx(_tables(revision))


def list_pdf(revision: Revision, csv_checksum: str) -> bytes:
    period, rules, federation = revision.period, revision.rulebook.rules, str(Federation.objects.get())
    notice = _(
        "This list takes effect on %(day)s, and covers the events that ended from %(first)s to %(last)s. "
        "It shows men rated %(men)s or more, and women rated %(women)s or more."
    )
    if revision.listed > PRINTED and any(
        queries.listed(revision, sex).filter(position__gt=PRINTED).exists() for sex in Sex.values
    ):
        notice += " " + _(
            "The first %(printed)s of each are printed here. "
            "The whole list is the file with the SHA-256 checksum %(checksum)s."
        )
    whole = {"printed": PRINTED, "checksum": csv_checksum}
    days = {"day": period.takes_effect, "first": period.first_day, "last": period.last_day}
    data = {
        "title": _("Notice of the rating list %s") % period,
        "subtitle": " · ".join([federation, _("Version %s") % revision.number]),
        "footer": f"{revision} · {revision.content_digest[:16]}",
        "notice": notice % {**days, **whole, "men": rules.floor_men, "women": rules.floor_women},
        "tables": [
            [name, [["" if cell is None else cell for cell in row] for row in rows]]
            for name, rows in _tables(revision, PRINTED).items()
        ],
        "signature": [federation, str(timezone.localdate(revision.published_at))],
    }
    return render_pdf("ratings/national/notice.typ", data)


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
