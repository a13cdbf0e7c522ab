"""A period's list and change sheet make one workbook. A long one is made by a job."""

from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.progress import Progress
from federation.core.tables.chinese import LANGUAGES
from federation.core.tables.writer import write_xlsx
from federation.jobs import services as jobs
from ratings.national.lists.exports import period_sheets
from ratings.national.models import LedgerLine, ListEntry, Revision

MADE_ON_DEMAND = 20_000  # rows in a sheet; more take too long for a request


def workbook(revision: Revision, language: str = "") -> bytes:
    """With no Chinese language, it has the columns and codes of the commands."""
    language = language if language in LANGUAGES else ""
    if not any(model.objects.filter(revision=revision)[MADE_ON_DEMAND:].exists() for model in (ListEntry, LedgerLine)):
        return write_xlsx(period_sheets(revision, language))
    if (path := _path(revision, language)).exists():
        return path.read_bytes()
    jobs.enqueue("period-workbook", f"{revision.pk}-{language}", revision_id=revision.pk, language=language)
    raise RefusalError(_("This file is still being made. Try again in a few minutes."))


@jobs.handler("period-workbook")
def make_workbook(progress: Progress, revision_id: int, language: str) -> None:
    revision = Revision.objects.exclude(state=Revision.State.DISCARDED).filter(pk=revision_id).first()
    if revision is None:
        return
    path = _path(revision, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    for older in path.parent.glob("*.xlsx"):
        older.unlink()
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(write_xlsx(period_sheets(revision, language)))
    Path(file.name).replace(path)  # so that nobody downloads half of it


def _path(revision: Revision, language: str) -> Path:
    """It is named for its content, since a draft may change."""
    folder = Path(settings.MEDIA_ROOT, "period-workbooks", revision.list_name, language or "codes")
    return folder / f"{revision.pk}-{revision.content_digest}.xlsx"
