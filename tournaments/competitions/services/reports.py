"""One step is taken for all of a competition's sections. Each keeps its own report, and passes the same services as
alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Finding, errors_in
from federation.core.models import User
from federation.site import services as site
from tournaments.checks.eligibility import Condition
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event, Report
from tournaments.events.permissions import is_own_report, standing
from tournaments.events.queries import approval_revises, latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess, conditions_of_sanction
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.services import approval, workflow

State = Report.State


@dataclass(frozen=True)
class Progress:
    section: Section
    report: Report
    assessment: Assessment | None  # while the report is in hand
    step: str  # what this user can do next, if anything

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


STEPS: dict[str, Callable[[User, Progress], None]] = {
    "sanction": lambda actor, each: events.decide_sanction(
        actor, each.report.event, True, "", each.report.event.asian_approved
    ),
    "sign": lambda actor, each: workflow.sign(actor, each.report, each.report.edits),
    "send": lambda actor, each: workflow.send(actor, each.report, each.report.edits),
    "approve": lambda actor, each: approval.approve(actor, each.report, each.seen.rpartition(":")[2]),
}


def progress_of(user: User, competition: Competition) -> list[Progress]:
    found = []
    for section in queries.all_sections().filter(competition=competition).exclude(event__sanction__in=Event.ENDED):
        report = latest_report(section.event)
        assessment = assess(report) if report.state in Report.OPEN else None
        found.append(Progress(section, report, assessment, _next_step(user, report, assessment) if assessment else ""))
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


@transaction.atomic
def take_step(actor: User, competition: Competition, step: str, seen: Mapping[int, str]) -> int:
    """It acts for all the sections in `seen` or for none. Returns how many they are."""
    site.lock()
    for section in competition.sections.select_related("event"):
        events.lock(section.event)
    chosen = [each for each in progress_of(actor, competition) if each.section.pk in seen]
    if not chosen or len(chosen) < len(seen) or any(e.step != step or e.seen != seen[e.section.pk] for e in chosen):
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    for each in chosen:
        try:
            STEPS[step](actor, _as_it_now_stands(each) if step == "approve" else each)
        except RefusalError as refusal:
            raise RefusalError(f"{each.section}: {refusal}", refusal.findings) from refusal
    return len(chosen)


def _as_it_now_stands(seen: Progress) -> Progress:
    """One section's newcomers are the next one's lookalikes. That is no new warning, but anything else is."""
    assert seen.assessment
    now = assess(seen.report)
    before, after = ({(each.code, each.place) for each in side.warnings} for side in (seen.assessment, now))
    return Progress(seen.section, seen.report, now, seen.step) if after <= before else seen
