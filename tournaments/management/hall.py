"""This module covers what the commands for a tournament hall share. They read one file, and need no database."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError, errors_in
from federation.core.tables.reader import MAX_BYTES
from federation.management.base import file_bytes
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.draft import Draft
from tournaments.formats.start_list import read_start_list
from tournaments.management.base import ReportCommand


class HallCommand(ReportCommand):
    needs_database = False

    def draft_in(self, file: Path, options: dict[str, Any], allow_pending: bool = True) -> Draft:
        """It leaves out the empty rounds that a file may have ready at its end."""
        try:
            if entered := read_start_list(file_bytes(file, MAX_BYTES), options["encoding"]):
                return entered
        except UnreadableError as fault:
            raise RefusalError(_("The file can't be used."), [fault.finding]) from fault
        reading = self.read(file, options["encoding"], options["answer"]).reading
        if reading.draft is None:
            raise RefusalError(_("The file can't be used."), reading.findings)
        errors = errors_in(check_consistency(reading.draft))
        if errors := [each for each in errors if not (allow_pending and each.code == "missing_result")]:
            raise RefusalError(_("The file can't be used."), errors)
        played = (round for row in reading.draft.rows for round, cell in enumerate(row.cells, 1) if cell)
        return replace(reading.draft, rounds=max(played, default=0))
