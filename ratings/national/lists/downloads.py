"""A published revision's files are made once and kept. They are made again only after an erasure."""

import hashlib
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.progress import Progress
from federation.jobs import services as jobs
from federation.site.permissions import operator
from ratings.national.lists import exports
from ratings.national.models import ListFile, Revision

MADE_ON_DEMAND = 20_000  # a longer list's files take too long for a request


WRITERS: dict[str, Callable[[Revision], bytes]] = {
    "csv": exports.list_csv,
    "pdf": lambda revision: exports.list_pdf(revision, list_file(revision, "csv", settings.LANGUAGE_CODE).sha256),
    "xlsx": exports.list_xlsx,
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
    with transaction.atomic():
        made, is_new = ListFile.objects.get_or_create(**key, defaults={"file": made.file.name, "sha256": made.sha256})
        if is_new:  # The list's page shows the checksum, and its cache follows the audit log.
            details = {"file": extension.upper(), "language": made.language, "checksum": made.sha256}
            audit.record(operator(), gettext_noop("Made a list's file"), revision, **details)
    return made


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
