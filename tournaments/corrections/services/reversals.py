"""A correction's preview lists the changes to the register that it takes back."""

from federation.register.services import side_effects
from tournaments.corrections.models import Correction, Merge
from tournaments.corrections.services import merging
from tournaments.events.models import Report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import side_effects as report_effects


def reversals(correction: Correction) -> list[side_effects.Reversal]:
    if correction.kind == Correction.Kind.REPORT:
        assessment = assess(Report.objects.get(pk=correction.arguments["report"]))
        return report_effects.preview(assessment.event, assessment.matches.values())
    if correction.kind == Correction.Kind.VOID and correction.event:
        return report_effects.preview(correction.event)
    if correction.kind == Correction.Kind.UNMERGE:
        record = Merge.objects.get(pk=correction.arguments["merge"])
        return list(side_effects.preview(merging.false_changes(record), record))
    return []
