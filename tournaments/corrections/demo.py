"""The demo has a revised list, a mistake that awaits its correction, and a likely duplicate."""

from dataclasses import replace

from federation.core.models import User
from federation.core.progress import no_progress
from federation.demo import demo_steps, import_rows
from federation.register.models import Player
from federation.site.permissions import operator
from ratings.national.closing.services import closing
from ratings.national.queries import current_revisions, next_period, pending
from tournaments.corrections.models import Complaint, Correction
from tournaments.corrections.services import committing, complaints, duplicates, previewing
from tournaments.crosstable.cells import OPPOSITE, Result, Side, read_cell, write_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.formats.reading import Reading
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import drafts, workflow

REASON = "记录纸上的红黑方抄反了，已与双方核实。"
ADDRESS = "192.0.2.1"


@demo_steps.register(order=95)
def load() -> None:
    officer, latest = User.objects.get(username="rating"), current_revisions().last()
    assert latest is not None
    held = Event.objects.filter(last_day__range=(latest.period.first_day, latest.period.last_day)).order_by("last_day")
    open_event, women = held[:2]
    _correct(officer, women, _complain(women))
    _complain(open_event)
    if (period := next_period()) and pending(period):
        closing.close_period(operator(), period)

    twin = Player.objects.select_related("unit").get(public_id="00017")
    row = ("00901", twin.name, twin.sex, twin.unit.name, twin.birth_date)
    import_rows("players", iter([("id", "name", "sex", "unit", "birth_date"), row]))
    duplicates.find_duplicates()


def _first_game(row: Row) -> Side:
    (side,) = read_cell(row.cells[0]) or ()
    return side


def _first_loser(draft: Draft) -> Row:
    return next(row for row in draft.rows if _first_game(row).result is Result.LOSS)


def _complain(event: Event) -> Complaint:
    player = Player.objects.get(public_id=_first_loser(latest_report(event).draft).id)
    complaint = Complaint(player=player, event=event, round=1, text="第一轮是我获胜，成绩表上却记成了负。")
    return complaints.report_mistake(complaint, ADDRESS)


def _with_that_game_reversed(draft: Draft) -> Draft:
    loser = _first_loser(draft)
    pair, rows = (loser.no, _first_game(loser).opponent), []
    for row in draft.rows:
        side = _first_game(row)
        side = replace(side, result=OPPOSITE[side.result]) if row.no in pair else side
        rows.append(replace(row, cells=(write_cell([side]), *row.cells[1:]), rank=None))
    return replace(draft, rows=tuple(rows))


def _correct(officer: User, event: Event, complaint: Complaint) -> None:
    arbiter = User.objects.get(username="arbiter")
    draft = _with_that_game_reversed(latest_report(event).draft)
    complaints.reply(arbiter, complaint, "已核对记录纸，确属录入错误，正在更正。")
    workflow.start_correction(arbiter, event, REASON)
    upload = drafts.receive_upload(arbiter, event, "成绩表.xlsx", write_workbook(draft))
    report = drafts.use_upload(arbiter, upload, Reading(draft, (), (), "", ""))
    workflow.sign(arbiter, report, report.edits)
    workflow.send(operator(), report, report.edits)

    arguments = {"report": report.pk, "acknowledged": assess(report).checksum}
    correction = Correction(kind=Correction.Kind.REPORT, event=event, arguments=arguments, reason=REASON)
    previewing.propose(officer, correction)
    previewing.run_preview(no_progress, correction.pk, correction.previews, officer.pk)
    committing.commit(officer, correction, correction.previews, [complaint.pk])
    committing.revise_lists(no_progress, correction.pk)
