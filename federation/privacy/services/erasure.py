"""An erasure is the one change that overwrites what was published, and it can't be undone."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.jobs.steps import PAUSE_SECONDS
from federation.privacy import erased_ids
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import registered
from federation.privacy.search import Sweep, files_naming, search_long_tables
from federation.register.models import Arbiter, Player
from federation.register.services import players
from federation.site import services as site
from federation.site.permissions import Can, require

# Clearing a database rewrites its file, and keeps every writer waiting. A large one waits until the halls are quiet.
LARGE_DATABASE_BYTES = 150 * 2**20
QUIET_AFTER = timedelta(minutes=30)
CHECKPOINT_SECONDS = 3


@contextmanager
def renew_checksums(person: Person) -> Iterator[None]:
    """Every digest that covers a name is renewed here. One that didn't hold before is left to fail `verify`."""
    with ExitStack() as stack:
        for app in registered:
            stack.enter_context(app.renew_checksums(person))
        yield


def erase(actor: User, record: Player | Arbiter, reason: str) -> None:
    """The ID, the sex, the unit and the results stay, because the opponents' ratings rest on them."""
    require(actor, Can.ADMINISTER)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    ahead = Person(record)
    files = files_naming(ahead)
    search_long_tables(ahead)
    with transaction.atomic():
        site.lock()
        person = Person(type(record).objects.get(pk=record.pk))
        players.require_not_erased(person.record)
        # A job may have read the name already, and would write it back.
        if Job.objects.filter(state=Job.State.RUNNING, available_at__gt=timezone.now()).exists():
            raise RefusalError(_("The site is busy with a background task. Try again in a few minutes."))
        if person.mentions.names == ahead.mentions.names:
            person.searched_ahead = ahead.searched_ahead
        sweep, reason = Sweep(person), person.mentions.replaced(reason, STAND_IN)
        with renew_checksums(person):
            for app in reversed(registered):  # the register last: the others find their rows by it
                app.erase(person)
            sweep.texts()
            sweep.files(files)
        person.record.refresh_from_db()
        audit.record(actor, gettext_noop("Erased a person"), person.record, reason, public_id=person.record.public_id)
        # It runs at once. As a job, it is also tried again if the backup folder is away or the process is killed.
        job = jobs.enqueue("erasure", f"{person.record._meta.model_name} {person.record.public_id}")
        transaction.on_commit(partial(jobs.run, job.pk), robust=True)


@jobs.handler("erasure")
def finish(progress: Progress) -> None:
    """This job does what a transaction can't: it lists the ID for restores, and clears the database's files."""
    try:
        erased_ids.update()
    finally:
        _clear_free_pages()


def _clear_free_pages() -> None:
    """SQLite keeps old rows in its free pages and in the write-ahead log."""
    if connection.vendor != "sqlite":
        return
    is_large, now = Path(connection.settings_dict["NAME"]).stat().st_size > LARGE_DATABASE_BYTES, timezone.now()
    last_tap = AuditEntry.objects.filter(action=audit.TAP).first()
    is_in_play = last_tap is not None and last_tap.at + QUIET_AFTER > now
    if is_large and is_in_play:
        with transaction.atomic():
            later = jobs.enqueue("erasure", f"after {now:%F %T}")
            Job.objects.filter(pk=later.pk).update(available_at=now + QUIET_AFTER)
        return
    time.sleep(PAUSE_SECONDS * is_in_play)  # Taps that waited for the erasure go first.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        # Another writer's commit may just be running a checkpoint of its own. A long reader is left to the next try.
        deadline = time.monotonic() + CHECKPOINT_SECONDS
        while cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise jobs.OutageError
            time.sleep(PAUSE_SECONDS)
