from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import tally
from tournaments.management.base import ReportCommand


class Command(ReportCommand):
    help = "Prints a report file's players and findings as JSON. It needs no database."
    needs_database = False

    def handle(self, file: Path, encoding: str, answer: list[str], **options: Any) -> None:
        try:
            reading = self.read(file, encoding, answer).reading
        except RefusalError as refusal:
            self.print_json({"players": [], "findings": self.refusal_json(refusal)})
            raise
        draft = reading.draft or Draft()
        findings = self.checked(reading)
        players = [
            {"no": row.no, "name": row.name, "unit": row.unit, "rank": row.rank}
            | dict(zip(("won", "drawn", "lost"), tally(row), strict=True))
            for row in draft.rows
        ]
        self.print_json({"players": players, "findings": self.findings_json(findings)})
        if errors_in(findings):
            raise CommandError(_("The report has errors."))
