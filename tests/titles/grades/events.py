"""Grade events of the club's six graded pupils: A and C of grade 6, B and D of grade 4, E a master, F of grade 16."""

from datetime import date

from tests.club import pupil, title
from titles.grades.queries import standing_promotions
from titles.grades.services import proposals
from tournaments.formats.reading import Options, read_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow

ROUNDS = ("05 14 23", "04 35 12", "03 24 15", "02 13 45", "01 25 34")
DAY = date(2024, 3, 10)


def games(order):
    """An all-play-all in which each of the six beats those after them."""
    players = [pupil(each) if isinstance(each, str) else each for each in order]
    lines = ["round,red,red_unit,black,black_unit,result"]
    for round, pairs in enumerate(ROUNDS, 1):
        for red, black in ((players[int(one)], players[int(other)]) for one, other in pairs.split()):
            lines.append(f"{round},{red.name},{red.unit.name},{black.name},{black.unit.name},1-0")
    return "\n".join(lines).encode()


def approve(club, event, order):
    data = games(order)
    upload = drafts.receive_upload(club.organiser, event, "games.csv", data)
    report = drafts.use_upload(club.organiser, upload, read_report(data, Options()))
    workflow.sign(club.organiser, report, report.edits)
    report.refresh_from_db()
    approval.approve(club.officer, report, assess(report).checksum)
    return event


def hold(club, order="ABCDFE", code="G1", day=DAY, ceiling="grade-1", **fields):
    event = club.event(code, day, **fields)
    proposals.set_ceiling(club.officer, event, title(ceiling))
    return approve(club, event, order)


def correct(club, event, order):
    workflow.start_correction(club.organiser, event, "录入有误")
    approve(club, event, order)


def promoted(event):
    return {each.player.public_id[1:]: each.title.code for each in standing_promotions(event)}
