"""One step is taken for all of a competition's sections. Each keeps its own report, and passes the same services as
alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core import progress as reporting
from federation.core.errors import RefusalError
from federation.core.findings import Finding, errors_in
from federation.core.models import User
from federation.jobs import steps
from federation.jobs.models import Job
from federation.site import services as site
from ratings.national.closing.digests import digest
from tournaments.checks.eligibility import Condition
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event, Report
from tournaments.events.permissions import is_own_report, standing
from tournaments.events.queries import approval_revises, latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess, conditions_of_sanction
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.lookalikes import Lookalikes
from tournaments.reports.matching import lookalikes_in
from tournaments.reports.services import approval, workflow

State = Report.State
JOB_KIND = "sections"
SECTIONS_AT_ONCE = 3  # More are left to a job.


@dataclass(frozen=True)
class Progress:
    section: Section
    report: Report
    assessment: Assessment | None  # while the report is in hand
    step: str  # what this user can do next, if anything
    alike: Lookalikes

    @property
    def conditions_of_sanction(self) -> list[Condition]:
        return conditions_of_sanction(self.report.stated_event)

    @property
    def newcomers(self) -> list[Finding]:
        """It returns those like nobody in the register. A children's event has hundreds, which would bury the
        other findings."""
        return [each for each in self.assessment.findings if each.key == "newcomer"] if self.assessment else []

    @property
    def other_findings(self) -> list[Finding]:
        return [each for each in self.assessment.findings if each.key != "newcomer"] if self.assessment else []

    @property
    def seen(self) -> str:
        """The result changes with anything that the step vouches for."""
        checksum = self.assessment.checksum if self.assessment else ""
        return f"{self.step}:{self.report.pk}:{self.report.edits}:{checksum}"

    @property
    def warning_marks(self) -> list[str]:
        """One section's newcomers are the next one's lookalikes. That is no new warning, but anything else is."""
        warnings = self.assessment.warnings if self.assessment else []
        wordings = (None if each.code == "newcomer" else (each.key, each.args) for each in warnings)
        return [digest([each.code, repr(each.place), words]) for each, words in zip(warnings, wordings, strict=True)]


STEPS: dict[str, Callable[[User, Progress], None]] = {
    "sanction": lambda actor, each: events.decide_sanction(
        actor, each.report.event, True, "", each.report.event.asian_approved
    ),
    "sign": lambda actor, each: workflow.sign(actor, each.report, each.report.edits),
    "send": lambda actor, each: workflow.send(actor, each.report, each.report.edits),
    "approve": lambda actor, each: approval.approve(actor, each.report, each.seen.rpartition(":")[2], alike=each.alike),
}

IS_TAKEN: dict[str, Callable[[Report], bool]] = {
    "sanction": lambda report: report.event.sanction == Event.Sanction.GRANTED,
    "sign": lambda report: report.signed_at is not None,
    "send": lambda report: report.sent_at is not None,
    "approve": lambda report: report.was_approved,
}


def progress_of(user: User, competition: Competition) -> list[Progress]:
    sections = queries.all_sections().filter(competition=competition).exclude(event__sanction__in=Event.ENDED)
    return _progress(user, sections)


def _progress(user: User, sections: Iterable[Section]) -> list[Progress]:
    latest = {section: latest_report(section.event) for section in sections}
    alike = lookalikes_in(row for each in latest.values() if each.state in Report.OPEN for row in each.draft.rows)
    found = []
    for section, report in latest.items():
        assessment = assess(report, alike=alike) if report.state in Report.OPEN else None
        step = _next_step(user, report, assessment) if assessment else ""
        found.append(Progress(section, report, assessment, step, alike))
    return found


def _next_step(user: User, report: Report, assessment: Assessment) -> str:
    """Acting in another's place, and revising a published list, are left to the section's own page."""
    part = standing(user, report.event)
    if report.event.sanction == Event.Sanction.APPLIED and part.reviewer:
        return "sanction"
    if report.state == State.DRAFT and part.chief and not errors_in(assessment.report_findings):
        return "sign"
    if report.state == State.SIGNED and part.host:
        return "send"
    if report.state == State.SUBMITTED and part.reviewer and not assessment.errors:
        return "" if is_own_report(user, report) or approval_revises(report.event) else "approve"
    return ""


def _changed() -> RefusalError:
    return RefusalError(_("Something has changed while this page was open. Look at it again."))


def take_step(actor: User, competition: Competition, step: str, seen: Mapping[int, str]) -> Job | None:
    """It begins only if all the sections are as they were `seen`. Each is then done by itself, up to a refusal."""
    chosen = [each for each in progress_of(actor, competition) if each.section.pk in seen]
    if not chosen or len(chosen) < len(seen) or any(e.step != step or e.seen != seen[e.section.pk] for e in chosen):
        raise _changed()
    agreed = [(each.section.pk, each.report.pk, each.report.edits, each.warning_marks) for each in chosen]
    is_long = len(chosen) > SECTIONS_AT_ONCE
    return steps.start(JOB_KIND, str(competition.pk), is_long=is_long, actor_id=actor.pk, step=step, agreed=agreed)


@steps.handler(JOB_KIND)
def take_step_for_each(progress: reporting.Progress, actor_id: int, step: str, agreed: Sequence[Any]) -> None:
    for key, report_key, edits, marks in steps.in_steps(agreed, progress):
        actor, section = User.objects.get(pk=actor_id), queries.all_sections().get(pk=key)
        if IS_TAKEN[step](Report.objects.get(pk=report_key)):
            continue
        try:
            (now,) = _progress(actor, [section])
            is_same = (now.step, now.report.pk, now.report.edits) == (step, report_key, edits)
            if not (is_same and actor.is_active and set(now.warning_marks) <= set(marks)):
                raise _changed()
            _take(actor, now)
        except RefusalError as refusal:
            raise RefusalError(f"{section}: {refusal}", refusal.findings) from refusal


@transaction.atomic
def _take(actor: User, checked: Progress) -> None:
    """The section was checked outside the lock, so it must still be as it was read."""
    assert checked.assessment
    site.lock()
    events.lock(checked.section.event)
    report = latest_report(Event.objects.get(pk=checked.section.event_id))
    now = replace(checked, report=report, step=_next_step(actor, report, checked.assessment))
    if now.seen != checked.seen:
        raise _changed()
    STEPS[now.step](actor, now)
