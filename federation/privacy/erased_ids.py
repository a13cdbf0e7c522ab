"""The list of erased IDs is kept beside the backups, because a backup can't know of a later erasure."""

import csv
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Literal, NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from pydantic import AwareDatetime, TypeAdapter

from federation.core.errors import RefusalError
from federation.register.models import Arbiter, Player

FILENAME = "erased-ids.csv"


class ErasedId(NamedTuple):
    installation: str
    kind: Literal["player", "arbiter"]
    id: str
    erased_before: AwareDatetime


def installation() -> str:
    """Two federations may use the same IDs. The secret key tells them apart, and a restore keeps it."""
    return salted_hmac("erased-ids", "installation", algorithm="sha256").hexdigest()[:16]


def read(folder: Path) -> list[ErasedId]:
    path = folder / FILENAME
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.reader(file)
            if tuple(next(rows, ())) != ErasedId._fields:
                raise ValueError(FILENAME)
            parsed = [(*row[:-1], datetime.fromisoformat(row[-1])) for row in rows if row]
            return TypeAdapter(list[ErasedId]).validate_python(parsed)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (ValueError, csv.Error) as fault:
        raise RefusalError(_("The list of erased IDs, %s, is damaged. Replace it with a good copy.") % path) from fault


def update() -> None:
    """It adds everyone who is erased in the database. No ID ever leaves the list."""
    players = list(Player.objects.filter(status=Player.Status.ERASED).values_list("public_id", flat=True))
    arbiters = list(Arbiter.objects.filter(is_erased=True).values_list("public_id", flat=True))
    own, now = installation(), timezone.now()
    rows = [
        *read(settings.BACKUP_FOLDER),
        *(ErasedId(own, "player", each, now) for each in players),
        *(ErasedId(own, "arbiter", each, now) for each in arbiters),
    ]
    _write(settings.BACKUP_FOLDER, latest(rows))


def latest(rows: Iterable[ErasedId]) -> list[ErasedId]:
    """It keeps one row for each ID."""
    return list({row[:3]: row for row in sorted(rows)}.values())


def _write(folder: Path, rows: Iterable[ErasedId]) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = NamedTemporaryFile("w", encoding="utf-8", newline="", dir=folder, prefix=FILENAME, delete=False)  # noqa: SIM115
    try:
        with file:
            csv.writer(file).writerows([ErasedId._fields, *((*row[:3], row[3].isoformat()) for row in rows)])
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(folder / FILENAME)
    finally:
        Path(file.name).unlink(missing_ok=True)
