from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.imports import running
from federation.imports.rows import Status
from federation.management.base import FileCommand, file_bytes
from tournaments.competitions.entry_lists import EntryList

COLUMNS = ("name", "sex", "birth_date", "unit", "club", "section")


class Command(FileCommand):
    help = "Prints the players of an entry list as CSV. It needs no database."
    needs_database = False

    def handle(self, file: Path, encoding: str, **options: Any) -> None:
        resource = EntryList()
        table = running.read_unattended(resource, file_bytes(file, resource.max_bytes), encoding)
        outcome = running.check(resource, table)
        for line in (*outcome.warnings, *outcome.lines(Status.LEFT_OUT)):
            self.say(line)
        if outcome.refused:
            raise RefusalError("\n".join(outcome.lines(Status.REFUSED)))
        players = [row for row in outcome.rows if row.is_usable]
        if not players or not all(row.values["name"] for row in players):
            raise RefusalError(_("Without the register, every player of the list needs a name."))
        self.print_table([COLUMNS, *([row.values[name] or "" for name in COLUMNS] for row in players)])
