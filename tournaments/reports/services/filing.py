"""To load a federation's archive, the system's operator files a report in one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Finding, error, errors_in, warning, worst_first
from federation.core.models import User
from federation.register.models import Arbiter
from ratings.national.engine.records import System
from tournaments.crosstable.games import looks_double
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.formats.reading import Reading
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow


@dataclass(frozen=True)
class ReportFile:
    name: str
    data: bytes
    reading: Reading


@transaction.atomic
def file_event(
    actor: User, event: Event, arbiter_ids: Sequence[str], file: ReportFile, approve: bool, level: str | None = None
) -> tuple[Report, list[Finding]]:
    if Event.objects.filter(code__iexact=event.code).exists():
        raise RefusalError(_("Nothing was filed."), [error("code_taken", code=event.code)])
    known = Arbiter.objects.in_bulk(arbiter_ids, field_name="public_id")
    findings = [error("unknown_arbiter", id=each) for each in dict.fromkeys(arbiter_ids) if each not in known]
    findings += [warning("repeated_arbiter", id=each) for each in known if arbiter_ids.count(each) > 1]
    draft = file.reading.draft
    event.double = event.system == System.ROUND_ROBIN and (event.double or bool(draft and looks_double(draft)))
    events.apply_for_event(actor, event, [known[each] for each in arbiter_ids if each in known])
    events.decide_sanction(actor, event, grant=True, reason="", level=level)
    return _file(actor, event, file, approve, findings)


@transaction.atomic
def file_correction(
    actor: User, event: Event, reason: str, file: ReportFile, approve: bool
) -> tuple[Report, list[Finding]]:
    workflow.start_correction(actor, event, reason)
    return _file(actor, event, file, approve, [])


def _file(
    actor: User, event: Event, file: ReportFile, approve: bool, findings: list[Finding]
) -> tuple[Report, list[Finding]]:
    file = replace(file, reading=file.reading.for_system(event.system))
    if file.reading.draft is None:
        raise RefusalError(_("Nothing was filed."), [*findings, *file.reading.findings])
    # Judged before the file is kept, so that a refusal leaves nothing on the disk either.
    report = latest_report(event)
    judged = assess(report, drafts.with_file(report, file.reading.draft))
    findings = worst_first([*findings, *judged.findings, *file.reading.findings])
    if errors_in(findings):
        raise RefusalError(_("Nothing was filed."), findings)

    report = drafts.use_upload(actor, drafts.receive_upload(actor, event, file.name, file.data), file.reading)
    workflow.sign(actor, report, report.edits)
    if report.state == Report.State.SIGNED:
        workflow.send(actor, report, report.edits)
    if approve:
        approval.approve(actor, report, assess(report).checksum)
    return report, findings
