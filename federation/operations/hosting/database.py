from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _


def is_unicode() -> bool:
    """A server that was installed without a locale makes SQL_ASCII databases, which refuse Chinese in JSON."""
    if connection.vendor != "postgresql":
        return True
    connection.ensure_connection()
    return bool(connection.connection.info.parameter_status("server_encoding") == "UTF8")


def require_unicode(**signal: Any) -> None:
    if not is_unicode():
        message = _(
            "The database's encoding is not UTF-8, so it can't hold Chinese. Create one with `%s`. "
            "To move existing data there, use `dengji backup` and `dengji restore`."
        )
        raise CommandError(message % "createdb --encoding UTF8 --locale C.UTF-8 --template template0")
