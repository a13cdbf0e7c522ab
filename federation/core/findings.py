"""A finding is data. `federation.core.wording` puts it into words when it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"  # blocks
    WARNING = "warning"  # must be acknowledged
    NOTE = "note"  # only informs


@dataclass(frozen=True)
class Place:
    cell: str = ""  # in the uploaded file: "D7", or "7" for a whole line
    row: int | None = None  # the player's number in the report
    player: str = ""
    round: int | None = None


NOWHERE = Place()


@dataclass(frozen=True)
class Finding:
    severity: Severity
    key: str  # the code, and after a dot which of its wordings applies
    args: dict[str, str | int] = field(default_factory=dict)
    place: Place = NOWHERE

    @property
    def code(self) -> str:
        return self.key.partition(".")[0]


class UnreadableError(Exception):
    """This is a file or a value that can't be read at all."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.key)
        self.finding = finding


def error(key: str, place: Place = NOWHERE, /, **args: str | int) -> Finding:
    return Finding(Severity.ERROR, key, args, place)


def warning(key: str, place: Place = NOWHERE, /, **args: str | int) -> Finding:
    return Finding(Severity.WARNING, key, args, place)


def note(key: str, place: Place = NOWHERE, /, **args: str | int) -> Finding:
    return Finding(Severity.NOTE, key, args, place)


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is Severity.ERROR]


def warnings_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity is Severity.WARNING]


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: list(Severity).index(finding.severity))
