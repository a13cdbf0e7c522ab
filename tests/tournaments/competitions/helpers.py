from tournaments.competitions.importers import enter_squad
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow


def outcomes(actor, competition, text, **options):
    found = enter_squad(actor, competition, text, **options)
    return [
        " ".join(row.reasons) or f"{row.instance.person.public_id or 'new'} {row.instance.section}"
        for row in found
        if row.status != "left_out"
    ]


def approve(club, section):
    report = latest_report(section.event)
    workflow.sign(club.organiser, report, report.edits)
    approval.approve(club.officer, report, assess(report).checksum)
