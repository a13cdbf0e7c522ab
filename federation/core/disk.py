import errno
import shutil

from django.conf import settings
from django.db import DatabaseError

FULL_BYTES = 20 * 2**20
LOW_BYTES = 2**30
POSTGRESQL_DISK_FULL, SQLITE_FULL = "53100", 13


def room() -> str:
    """It returns ok, low or full."""
    free = shutil.disk_usage(settings.DENGJI_HOME).free
    return "full" if free < FULL_BYTES else "low" if free < LOW_BYTES else "ok"


def caused(fault: BaseException | None) -> bool:
    """SQLite may call a full disk an I/O error, and a database server's disk is not the one that `room` sees."""
    if isinstance(fault, OSError):
        return fault.errno in (errno.ENOSPC, errno.EDQUOT)
    if not isinstance(fault, DatabaseError):
        return False
    codes = [getattr(fault.__cause__, name, None) for name in ("sqlstate", "sqlite_errorcode")]
    return POSTGRESQL_DISK_FULL in codes or SQLITE_FULL in codes or room() == "full"
