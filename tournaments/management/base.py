from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from federation.core.errors import RefusalError
from federation.core.findings import Finding, worst_first
from federation.core.tables.reader import MAX_BYTES
from federation.core.wording import as_json, in_words
from federation.management import base
from tournaments.checks.consistency import check_consistency
from tournaments.checks.groups import check_one_field
from tournaments.checks.structure import crowded_rounds
from tournaments.crosstable.draft import Draft
from tournaments.formats.reading import Options, Reading, read_report
from tournaments.reports.services.filing import ReportFile


class ReportCommand(base.FileCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--answer", action="append", default=[], metavar="KEY=VALUE", help="settles a question about the file"
        )

    def read(self, file: Path, encoding: str, answers: list[str]) -> ReportFile:
        data = base.file_bytes(file, MAX_BYTES)
        reading = read_report(data, Options(encoding, dict(answer.partition("=")[::2] for answer in answers)))
        for question in reading.questions:
            for choice in question.choices:
                self.say(f"--answer {question.key}={choice.value}\t{choice.label}")
        return ReportFile(file.name, data, reading)

    def checked(self, reading: Reading) -> list[Finding]:
        """It says what the reading assumed, and returns all that can be found without the database."""
        for assumption in reading.assumptions:
            self.say(" ".join(in_words(each) for each in (assumption.finding, assumption.example) if each))
        draft = reading.draft or Draft()
        found = [*check_consistency(draft), *crowded_rounds(draft), *check_one_field(draft), *reading.findings]
        return list(worst_first(found))

    @staticmethod
    def findings_json(findings: Iterable[Finding]) -> list[dict[str, str]]:
        return [as_json(finding) for finding in findings]

    @staticmethod
    def refusal_json(refusal: RefusalError) -> list[dict[str, str]]:
        plain = {"code": "refused", "severity": "error", "message": str(refusal)}
        return [as_json(finding) for finding in refusal.findings] or [plain]
