"""A long PDF is made by a job, and is kept for a day in one folder.

Typst needs a third of a megabyte for each row of a wide table, so a document can be set in parts.
"""

import hashlib
import io
import json
import time
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation

from federation.core.pdf import render_pdf
from federation.core.progress import Progress, no_progress
from federation.jobs import services
from federation.jobs.models import Job

ROWS_IN_A_PART = 240
KEPT_FOR = timedelta(days=1)


class Document(NamedTuple):
    template: str
    parts: list[dict[str, Any]]  # the data of each


def as_pdf(document: Document, progress: Progress = no_progress) -> bytes:
    if len(document.parts) == 1:
        return render_pdf(document.template, document.parts[0])
    from pypdf import PdfWriter

    whole, file = PdfWriter(), io.BytesIO()
    for done, data in enumerate(document.parts, 1):
        whole.append(io.BytesIO(render_pdf(document.template, {**data, "first_page": len(whole.pages) + 1})))
        progress(done * 99 // len(document.parts))
    whole.add_metadata({"/Title": str(document.parts[0]["title"])})
    whole.write(file)
    return file.getvalue()


def path_of(key: str) -> Path:
    return Path(settings.DENGJI_HOME, "printed", f"{key}.pdf")


def request(document: Document, owner: str) -> str:
    """Returns the key of its job and its file. Asking again for the same document starts nothing new."""
    text = json.dumps([translation.get_language(), *document], default=str).encode()
    key = f"{owner}-{hashlib.sha256(text).hexdigest()[:32]}"
    path = path_of(key)
    if not path.exists() and not Job.objects.filter(kind="print", key=key, state__in=services.OPEN).exists():
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".json").write_bytes(text)
        services.enqueue("print", key, name=key)
    return key


def save(key: str, document: Document, progress: Progress) -> None:
    """The file gets its name only once it is whole."""
    path = path_of(key)
    path.parent.mkdir(exist_ok=True)
    path.with_suffix(".part").write_bytes(as_pdf(document, progress))
    path.with_suffix(".part").replace(path)


@services.handler("print")
def run_job(progress: Progress, name: str) -> None:
    source = path_of(name).with_suffix(".json")
    language, *document = json.loads(source.read_bytes())
    with translation.override(language):
        save(name, Document(*document), progress)
    source.unlink()


@services.schedule.register(order=90)
def forget_old() -> None:
    for path in path_of("any").parent.glob("*"):
        if path.stat().st_mtime < time.time() - KEPT_FOR.total_seconds():
            path.unlink(missing_ok=True)
