"""A report in any layout becomes a draft and findings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from federation.core.findings import Finding, UnreadableError, errors_in, note
from federation.core.tables.reader import read_file
from federation.core.tables.text import split_text
from ratings.national.engine.records import System
from tournaments.crosstable.draft import Draft
from tournaments.formats.examples import game_at
from tournaments.formats.log import Assumption, Log, Question, StoppedError
from tournaments.formats.sheets import check_lines, read_tables
from tournaments.formats.teams import with_teams
from tournaments.formats.trf import is_trf, read_trf


@dataclass(frozen=True)
class Options:
    encoding: str = ""  # detected if empty
    answers: Mapping[str, str] = field(default_factory=dict)  # a question's key, and the chosen value


@dataclass(frozen=True)
class Reading:
    draft: Draft | None  # None if any finding is an error
    findings: tuple[Finding, ...]
    questions: tuple[Question, ...]
    layout: str
    encoding: str  # empty for a workbook
    assumptions: tuple[Assumption, ...] = ()  # all but the first, which any file has, are among the findings too

    def for_system(self, system: str) -> "Reading":
        """It includes what an event of this system needs and the file leaves out."""
        if self.draft is None or system != System.TEAM:
            return self
        draft, findings = with_teams(self.draft)
        return replace(self, draft=draft, findings=(*self.findings, *findings))


NO_OPTIONS = Options()


def read_report(data: bytes, options: Options = NO_OPTIONS) -> Reading:
    """What can be fixed in the grid stays in the draft, for `check_consistency` to find."""
    log = Log(options.answers)
    draft = None
    try:
        draft = _read(data, options, log)
    except UnreadableError as refusal:
        log.findings.append(refusal.finding)
    except StoppedError:
        pass
    if errors_in(log.findings):
        draft = None
    assumptions = _illustrated(log.assumptions, draft) if draft else ()
    findings = (*log.findings, *(assumption.finding for assumption in assumptions[1:]))
    return Reading(draft, findings, tuple(log.questions), log.layout, log.encoding, assumptions)


def _illustrated(assumptions: list[Assumption], draft: Draft) -> tuple[Assumption, ...]:
    """Those that arose at a game have that game as their example."""
    scoring = note("assumed.scoring", win=str(draft.scoring.win), draw=str(draft.scoring.draw))
    return (
        Assumption(scoring, example=game_at(draft)),
        *(
            replace(each, example=game_at(draft, cell)) if (cell := each.finding.place.cell) else each
            for each in assumptions
        ),
    )


def _read(data: bytes, options: Options, log: Log) -> Draft:
    content = read_file(data, encoding=options.encoding)
    if isinstance(content, list):
        return read_tables(content, log)
    text, log.encoding = content
    check_lines(text.rstrip(",;| \t\r\n").count("\n"))  # spreadsheets may save a million empty rows at the end
    return read_trf(text, log) if is_trf(text) else read_tables([split_text(text)], log)
