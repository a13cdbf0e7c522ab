from tournaments.competitions.services import squads
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow


def outcomes(actor, competition, text, **options):
    found = squads.enter_squad(actor, competition, text, squads.Defaults(), **options)
    return [each.problem or f"{each.entry.person.public_id or 'new'} {each.entry.section}" for each in found]


def approve(club, section):
    report = latest_report(section.event)
    workflow.sign(club.organiser, report, report.edits)
    approval.approve(club.officer, report, assess(report).checksum)
