"""This module covers a published revision's downloads. Each is made once, and made again only after an erasure."""

import hashlib
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.pdf import render_pdf, unprintable, warning_of_unprintable
from federation.core.progress import Progress
from federation.core.tables.writer import write_csv, write_xlsx
from federation.jobs import services as jobs
from federation.register.models import Sex
from federation.register.queries.titles import title_names
from federation.site.models import Federation
from ratings.national.lists import exports, queries
from ratings.national.models import ListEntry, ListFile, Revision

PRINTED = 2000  # of each sex, in the PDF
MADE_ON_DEMAND = 20_000  # a longer list's files take too long for a request


def _csv(revision: Revision) -> bytes:
    text = io.StringIO()
    write_csv(exports.list_table(revision), text)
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


def _pdf(revision: Revision) -> bytes:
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
    whole = {"printed": PRINTED, "checksum": list_file(revision, "csv", settings.LANGUAGE_CODE).sha256}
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


WRITERS: dict[str, Callable[[Revision], bytes]] = {
    "csv": _csv,
    "pdf": _pdf,
    "xlsx": lambda revision: write_xlsx(_tables(revision)),
}


def language_of(extension: str, language: str) -> str:
    """The CSV is for programs too, so its columns are the same in every language."""
    return "" if extension == "csv" else language


def _key(revision: Revision, extension: str, language: str) -> dict[str, object]:
    return {"revision": revision, "extension": extension, "language": language_of(extension, language)}


def file_for_download(revision: Revision, extension: str, language: str) -> ListFile:
    """It is made here if publication's job has not got to it yet."""
    if revision.listed > MADE_ON_DEMAND and not ListFile.objects.filter(**_key(revision, extension, language)).exists():
        raise RefusalError(_("This file is still being made. Try again in a few minutes."))
    return list_file(revision, extension, language)


def list_file(revision: Revision, extension: str, language: str) -> ListFile:
    key = _key(revision, extension, language)
    if existing := ListFile.objects.filter(**key).first():
        return existing
    with translation.override(language):
        data = WRITERS[extension](revision)
    made = ListFile(**key, sha256=hashlib.sha256(data).hexdigest())
    uploads.keep(made.file, data)
    return ListFile.objects.get_or_create(**key, defaults={"file": made.file.name, "sha256": made.sha256})[0]


def discard(revisions: QuerySet[Revision]) -> None:
    for made in ListFile.objects.filter(revision__in=revisions):
        transaction.on_commit(partial(made.file.storage.delete, str(made.file.name)), robust=True)
        made.delete()


@jobs.handler("list-files")
def make_files(progress: Progress, revision_id: int) -> None:
    revision, refusals = Revision.objects.get(pk=revision_id), []
    if revision.state != Revision.State.PUBLISHED:
        return
    wanted = [(extension, language) for extension in WRITERS for language, _name in settings.LANGUAGES]
    for done, (extension, language) in enumerate(wanted, 1):
        try:
            list_file(revision, extension, language)
        except RefusalError as refusal:
            refusals.append(refusal)
        progress(done * 100 // len(wanted))
    if refusals:
        raise refusals[0]
