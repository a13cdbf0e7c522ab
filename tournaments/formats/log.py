"""The log holds what a reading has found so far, and what it must ask."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from federation.core.findings import NOWHERE, Finding, Place, UnreadableError, error, errors_in
from tournaments.crosstable.draft import MAX_PLAYERS, MAX_ROUNDS

T = TypeVar("T")
MAX_FINDINGS = 1000
EXCERPT = 120


@dataclass(frozen=True)
class Choice:
    value: str
    label: str  # text from the file, the same in every language


@dataclass(frozen=True)
class Question:
    key: str
    finding: Finding
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Assumption:
    """This is something that the file doesn't say outright, with a game to check it by."""

    finding: Finding
    key: str = ""  # of the question that overrules it
    example: Finding | None = None


class StoppedError(Exception):
    """The reading can't go on, and the log says why."""


@dataclass
class Log:
    answers: Mapping[str, str]
    findings: list[Finding] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    layout: str = ""
    encoding: str = ""
    assumptions: list[Assumption] = field(default_factory=list)

    def assume(self, finding: Finding, key: str = "") -> None:
        self.assumptions.append(Assumption(finding, key))

    def trial(self, read: Callable[["Log"], T]) -> tuple[T | None, list[Finding]]:
        """It tries a reading without a trace in this log."""
        scratch = Log(self.answers)
        try:
            return read(scratch), scratch.findings
        except UnreadableError as refusal:
            return None, [*scratch.findings, refusal.finding]
        except StoppedError:
            return None, scratch.findings

    def add(self, finding: Finding) -> None:
        self.findings.append(finding)
        if len(self.findings) == MAX_FINDINGS and errors_in(self.findings):
            raise UnreadableError(error("too_many_problems", limit=MAX_FINDINGS))

    def stop_on_errors(self) -> None:
        if errors_in(self.findings):
            raise StoppedError

    def ask(self, key: str, wording: str, choices: Sequence[Choice], place: Place = NOWHERE, **args: str) -> str:
        """It returns the answer, if one was given. Otherwise the reading stops with this question."""
        if (answer := self.answers.get(key, "")) in [choice.value for choice in choices]:
            return answer
        listed = "; ".join(f"{key}={c.value}" + (f" ({c.label})" if c.label != c.value else "") for c in choices)
        finding = error(wording, place, choices=listed, **args)
        self.findings.append(finding)
        self.questions.append(Question(key, finding, tuple(choices)))
        raise StoppedError


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        raise UnreadableError(error("too_many_players", limit=MAX_PLAYERS))


def check_round(round: int, cell: str) -> None:
    if round > MAX_ROUNDS:
        raise UnreadableError(error("too_many_rounds", Place(cell), round=round, limit=MAX_ROUNDS))


def excerpt(texts: Iterable[str]) -> str:
    text = " · ".join(dict.fromkeys(filter(None, texts)))
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
