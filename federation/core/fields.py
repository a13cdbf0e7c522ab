from typing import Any

from django.db import models


class KeyField(models.TextField):
    """This is text in the order of its code points on every database, so that one index serves prefixes and sorting."""

    def db_parameters(self, connection: Any) -> Any:
        return {**super().db_parameters(connection), "collation": "C" if connection.vendor == "postgresql" else None}
