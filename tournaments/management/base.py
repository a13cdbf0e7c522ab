from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from federation.core.errors import RefusalError
from federation.core.findings import Finding
from federation.core.tables.reader import MAX_BYTES
from federation.core.wording import as_json
from federation.management import base
from tournaments.formats.reading import Options, read_report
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

    @staticmethod
    def findings_json(findings: Iterable[Finding]) -> list[dict[str, str]]:
        return [as_json(finding) for finding in findings]

    @staticmethod
    def refusal_json(refusal: RefusalError) -> list[dict[str, str]]:
        plain = {"code": "refused", "severity": "error", "message": str(refusal)}
        return [as_json(finding) for finding in refusal.findings] or [plain]
