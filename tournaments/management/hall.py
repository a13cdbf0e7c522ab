"""The commands for a tournament hall read one file, and need no database."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError, errors_in
from federation.core.tables.reader import MAX_BYTES
from federation.core.wording import in_words
from federation.management.base import file_bytes
from tournaments.checks.consistency import check_consistency
from tournaments.crosstable.cells import Result, read_cell, write_cell
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import sides_of
from tournaments.formats.log import Log
from tournaments.formats.reading import Reading
from tournaments.formats.start_list import read_start_list
from tournaments.management.base import ReportCommand


class HallCommand(ReportCommand):
    needs_database = False

    def draft_in(self, file: Path, options: dict[str, Any], allow_pending: bool = True) -> Draft:
        """It prints the file's warnings, and leaves out the rounds at its end that are empty or still being played."""
        reading = (
            _start_list(file, options["encoding"]) or self.read(file, options["encoding"], options["answer"]).reading
        )
        if reading.draft is None:
            raise RefusalError(_("The file can't be used."), reading.findings)
        findings = self.checked(reading)
        errors = errors_in(check_consistency(reading.draft))
        if errors := [each for each in errors if not (allow_pending and each.code == "missing_result")]:
            raise RefusalError(_("The file can't be used."), errors)
        for finding in findings:
            if finding.severity != "note":
                self.say(in_words(finding))
        return self._finished(reading.draft)

    def _finished(self, draft: Draft) -> Draft:
        """An earlier round's game without a result counts as not paired."""
        sides = [each for row in draft.rows for each in sides_of(row)]
        last = max((round for round, _side in sides), default=0)
        if any(round == last and side.result is Result.PENDING for round, side in sides):
            self.say(_("Round %s doesn't count until all its games have a result.") % last)
            last -= 1
        rows = (replace(row, cells=tuple(map(_with_results, row.cells[:last]))) for row in draft.rows)
        return replace(draft, rows=tuple(rows), rounds=last)


def _with_results(cell: str) -> str:
    return write_cell(side for side in read_cell(cell) or () if side.result is not Result.PENDING)


def _start_list(file: Path, encoding: str) -> Reading | None:
    log = Log({})
    try:
        draft = read_start_list(file_bytes(file, MAX_BYTES), encoding, log)
    except UnreadableError as fault:
        raise RefusalError(_("The file can't be used."), [fault.finding]) from fault
    return Reading(draft, tuple(log.findings), (), "start-list", encoding, tuple(log.assumptions)) if draft else None
