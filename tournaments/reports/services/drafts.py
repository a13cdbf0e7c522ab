"""A draft is filled from the grid, a file, an entry list or the rounds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from tournaments.crosstable.changes import AddRow, Edit
from tournaments.crosstable.draft import Draft, Row, Stage, Team
from tournaments.crosstable.editing import Rejection, apply_edit
from tournaments.crosstable.reupload import refilled
from tournaments.events.models import DRAFT_JSON, FINDINGS_JSON, Event, Report
from tournaments.events.permissions import standing
from tournaments.events.queries import latest_report
from tournaments.events.services import events, states
from tournaments.formats.reading import Options, Reading, read_report
from tournaments.reports.matching import match_rows
from tournaments.reports.models import Upload
from tournaments.reports.signals import result_pages, row_completions

CHANGES_AUDITED = 200


def _open_draft(actor: User, event: Event, seen: int | None = None) -> Report:
    """`seen` is the count of edits that the actor's page showed, for a change that replaces what is there."""
    if not standing(actor, event).edits:
        raise PermissionDenied
    events.lock(event)
    event.refresh_from_db()
    states.require_alive(event)
    report = latest_report(event)
    if report.state != Report.State.DRAFT:
        raise RefusalError(_("The report is no longer a draft, so it can't be changed."))
    if seen not in (None, report.edits):
        raise RefusalError(_("Someone changed the draft while this page was open. Look at it again."))
    return report


def result_page(event: Event) -> str:
    return next(filter(None, (find(event) for find in result_pages.all())), "")


def _require_own_results(event: Event) -> None:
    if result_page(event):
        raise RefusalError(_("These rounds are played on the site. Enter and correct results on their boards."))


def _games(draft: Draft) -> set[tuple[int, int, str]]:
    return {(row.no, round, cell) for row in draft.rows for round, cell in enumerate(row.cells, 1) if cell}


def _store(actor: User, report: Report, draft: Draft, action: str, **details: object) -> None:
    report.draft = draft
    report.edits += 1
    report.save(update_fields=["content", "edits"])
    report.authors.add(actor)
    audit.record(actor, action, report, **details)


class Saved(NamedTuple):
    report: Report
    rejections: list[Rejection]
    before: Draft
    after: Draft


def edit_draft(actor: User, event: Event, edit: Edit) -> tuple[Report, list[Rejection]]:
    return save_edit(actor, event, edit)[:2]


@transaction.atomic
def save_edit(actor: User, event: Event, edit: Edit) -> Saved:
    report = _open_draft(actor, event)
    before = report.draft
    draft, rejections = apply_edit(before, edit, report.stated_event.double)
    if draft != before:
        if _games(draft) != _games(before):
            _require_own_results(event)
        rejected = {rejection.index for rejection in rejections}
        made = [change.model_dump() for index, change in enumerate(edit.changes) if index not in rejected]
        _store(
            actor,
            report,
            draft,
            gettext_noop("Edited a draft"),
            count=len(made),
            made={"changes": made[:CHANGES_AUDITED]},
        )
    return Saved(report, rejections, before, draft)


def as_additions(rows: Sequence[Row]) -> list[AddRow]:
    """It returns rows of an entry list, with the register's ID and unit where they match one player."""
    return [
        AddRow(
            values={
                "id": match.player.public_id if match.player else match.row.id,
                "name": match.row.name,
                "unit": match.unit,
                "sex": "" if match.player else match.row.sex,
            }
        )
        for match in match_rows(rows).values()
    ]


@transaction.atomic
def set_structure(actor: User, event: Event, stages: Sequence[Stage], teams: Sequence[Team], was: str) -> None:
    report = _open_draft(actor, event)
    if was != structure_text(report.draft):
        raise RefusalError(_("Someone changed the draft while this page was open. Look at it again."))
    draft = replace(report.draft, stages=tuple(stages), teams=tuple(teams))
    _store(actor, report, draft, gettext_noop("Set the stages and team ranks"), structure=[was, structure_text(draft)])


def structure_text(draft: Draft) -> str:
    return DRAFT_JSON.dump_json(draft, include={"stages", "teams"}).decode()


@transaction.atomic
def receive_upload(actor: User, event: Event, filename: str, data: bytes) -> Upload:
    """It keeps the file. The draft is untouched until `use_upload`."""
    _open_draft(actor, event)
    _require_own_results(event)
    upload = Upload(event=event, filename=filename, uploaded_by=actor)
    uploads.keep(upload.file, data)
    upload.save()
    audit.record(actor, gettext_noop("Uploaded a report file"), event, file=filename)
    return upload


def with_file(report: Report, read: Draft) -> Draft:
    draft = refilled(report.draft, read)
    for complete in row_completions.all():
        draft = complete(report.event, draft)
    return draft


@transaction.atomic
def use_upload(actor: User, upload: Upload, reading: Reading, seen: int | None = None) -> Report:
    report = _open_draft(actor, upload.event, seen)
    _require_own_results(upload.event)
    if reading.draft is None:
        raise RefusalError(_("The file can't be used."), reading.findings)
    upload.report, upload.replaced, upload.is_undone = report, report.content, False
    upload.findings = FINDINGS_JSON.dump_python(list(reading.findings), mode="json")
    upload.save()
    report.uploads.exclude(pk=upload.pk).update(report=None)
    draft = with_file(report, reading.draft)
    _store(actor, report, draft, gettext_noop("Filled a draft from a file"), file=upload.filename)
    return report


def fill_from_rounds(actor: User, event: Event, played: Draft) -> None:
    """It stores the results and ranks of rounds that were played on the site. The caller has begun a transaction."""
    report = _open_draft(actor, event)
    if (draft := refilled(report.draft, played)) != report.draft:
        report.uploads.update(report=None)
        _store(actor, report, draft, gettext_noop("Filled a draft from the rounds"))


@transaction.atomic
def file_draft(actor: User, event: Event, filename: str, data: bytes, options: Options) -> tuple[Report, bool]:
    """It is for a program. A retry finds its file already there, and leaves alone whatever was done to it since."""
    if not standing(actor, event).edits:
        raise PermissionDenied
    events.lock(event)
    latest = event.uploads.exclude(report=None).first()
    if latest and latest.report and uploads.content(latest.file) == data:
        return latest.report, True
    reading = read_report(data, options).for_system(event.system)
    if reading.draft is None:
        answers = [
            f"answer={question.key}={c.value} ({c.label})" for question in reading.questions for c in question.choices
        ]
        raise RefusalError(" ".join([_("The file can't be used."), *answers]), reading.findings)
    return use_upload(actor, receive_upload(actor, event, filename, data), reading), False


@transaction.atomic
def undo_upload(actor: User, upload: Upload, seen: int) -> None:
    """It swaps the draft with what the file replaced, so that doing it again brings the other back."""
    report = _open_draft(actor, upload.event, seen)
    _require_own_results(upload.event)
    upload.refresh_from_db()
    if upload.replaced is None:
        raise RefusalError(_("This file was never put into the draft."))
    restored = DRAFT_JSON.validate_python(upload.replaced)
    report.uploads.update(report=None)  # a reader's findings are about the draft that its file made
    upload.replaced, upload.report = report.content, report if upload.is_undone else None
    upload.is_undone = not upload.is_undone
    upload.save()
    _store(actor, report, restored, gettext_noop("Restored a draft"), file=upload.filename)
