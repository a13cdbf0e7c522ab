from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from federation.operations.hosting import first_tables

STEP_BY_STEP = ("app_label", "fake", "plan", "check_unapplied", "prune", "run_syncdb")


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not any(options[name] for name in STEP_BY_STEP) and not connection.introspection.table_names():
            first_tables.create()
        super().handle(*args, **options)
