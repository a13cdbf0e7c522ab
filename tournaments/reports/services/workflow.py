"""A report goes from the draft to the reviewer, and may come back (art. 7)."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.findings import errors_in
from federation.core.models import User
from federation.jobs.notices import notify
from federation.site import services as site
from federation.site.permissions import Can, require, those_who_can
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.remarks import change_line, with_change_lines
from tournaments.events import permissions as event_permissions
from tournaments.events.models import Event, Report
from tournaments.events.permissions import host_officers, standing
from tournaments.events.queries import approved_report, latest_report
from tournaments.events.services import events, states
from tournaments.reports.assessment.checks import assess, fingerprint
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.models import Comment
from tournaments.reports.queries.reports import settled_draft
from tournaments.reports.tracks.handlers import handler_for

State = Report.State


def begin_move(report: Report, state: str) -> None:
    """It locks the event, and refuses unless the report, as it is now stored, may make this move."""
    if report.event.is_self_run:
        site.lock()  # sending it may approve it, and this lock comes first
    events.lock(report.event)
    report.refresh_from_db()
    report.event.refresh_from_db()
    report.move_to(state)
    if state in (State.SIGNED, State.SUBMITTED):
        states.require_alive(report.event)


def _in_person_or_override(entitled: bool, actor: User, reason: str) -> None:
    if not entitled:
        require(actor, Can.REVIEW_REPORTS)
        if not reason:
            raise RefusalError(_("Give a reason for acting in another's place."))


def tell(actor: User, people: list[User], message: str, report: Report, reason: str = "") -> None:
    """Loading an archive by command mails nobody."""
    if not actor.is_operator:
        notify(set(people) - {actor}, message, report.event.desk_url, event=report.event.name, reason=reason)


@transaction.atomic
def sign(actor: User, report: Report, seen: int, reason: str = "") -> None:
    """With no host unit, and in an open event, the signature also sends it."""
    _in_person_or_override(standing(actor, report.event).chief, actor, reason)
    begin_move(report, State.SIGNED)
    if seen != report.edits:
        raise RefusalError(_("Someone changed the draft while this page was open. Look at it again."))
    assessment = assess(report, alike={})  # Only errors matter here.
    if errors := errors_in(assessment.report_findings):
        raise RefusalError(_("The report has errors. Fix them first."), errors)
    report.draft, report.details = _pinned(assessment), assessment.event.details(assessment.event.arbiters)
    report.fingerprint = fingerprint(assessment.draft, assessment.matches)
    report.signed_by, report.signed_at = actor, timezone.now()
    report.save()
    audit.record(actor, gettext_noop("Signed a report"), report, reason)
    if report.event.host_id is None or report.event.is_self_run:
        _send(actor, report, reason)
    else:
        message = gettext_noop("The report of %(event)s is signed. Confirm it and send it.")
        tell(actor, host_officers(report.event), message, report)


def _pinned(assessment: Assessment) -> Draft:
    """IDs and units are written in, so that what was signed can't come to mean other people."""
    rows, lines = [], []
    for match in assessment.matches.values():
        player = match.player
        rows.append(row := replace(match.row, id=player.public_id if player else match.row.id, unit=match.unit))
        if player and assessment.event.feeds_lists:
            changes = [(player.name, row.name)] * match.renames + [(player.unit.name, row.unit)] * match.moves
            lines += [change_line(row, changes)] if changes else []
    return replace(assessment.draft, rows=tuple(rows), remarks=with_change_lines(assessment.draft.remarks, rows, lines))


@transaction.atomic
def send(actor: User, report: Report, seen: int, reason: str = "") -> None:
    _in_person_or_override(standing(actor, report.event).host, actor, reason)
    _send(actor, report, reason)
    if seen != report.edits:
        raise RefusalError(_("Someone changed the draft while this page was open. Look at it again."))


def _send(actor: User, report: Report, reason: str) -> None:
    begin_move(report, State.SUBMITTED)
    report.sent_by, report.sent_at = actor, timezone.now()
    report.save()
    audit.record(actor, gettext_noop("Sent a report"), report, reason)
    handler_for(report.event).follow_sending(actor, report)
    if report.state == State.SUBMITTED:
        reviewers = list(those_who_can(Can.REVIEW_REPORTS))
        tell(actor, reviewers, gettext_noop("The report of %(event)s awaits review."), report)


@transaction.atomic
def reopen(actor: User, report: Report, reason: str) -> None:
    """It takes back the signature of a report that has not been sent."""
    standing = event_permissions.standing(actor, report.event)
    if not (standing.chief or standing.host or standing.reviewer):
        raise PermissionDenied
    begin_move(report, State.DRAFT)
    report.signed_by = report.signed_at = None
    report.save()
    audit.record(actor, gettext_noop("Reopened a report"), report, reason)
    message = gettext_noop("The report of %(event)s is a draft again: %(reason)s")
    tell(actor, event_permissions.result_keepers(report.event), message, report, reason)


def next_version(report: Report, correction_reason: str) -> Report:
    """It returns a new draft, with the content and the details of this one. The caller holds the event's lock."""
    number = report.event.reports.count() + 1
    version = Report(event=report.event, number=number, based_on=report, correction_reason=correction_reason)
    version.draft, version.details = settled_draft(report), report.details
    version.save()
    version.authors.set(report.authors.all())
    return version


@transaction.atomic
def return_report(actor: User, report: Report, reason: str) -> Report:
    """The returned version stays as it was sent, and a new draft starts from it."""
    require(actor, Can.REVIEW_REPORTS)
    if not reason:
        raise RefusalError(_("Give a reason."))
    begin_move(report, State.RETURNED)
    report.reviewed_by, report.reviewed_at, report.review_note = actor, timezone.now(), reason
    report.save()
    audit.record(actor, gettext_noop("Returned a report"), report, reason)
    people = event_permissions.concerned(report.event)
    tell(actor, people, gettext_noop("The report of %(event)s was returned: %(reason)s"), report, reason)
    return next_version(report, report.correction_reason)


@transaction.atomic
def start_correction(actor: User, event: Event, reason: str) -> Report:
    """An approved version stays in force until its correction is approved. One under review is set aside."""
    standing = event_permissions.standing(actor, event)
    if not (standing.chief or standing.reviewer):
        raise PermissionDenied
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    events.lock(event)
    report = latest_report(event)
    if report.state == State.SUBMITTED:
        begin_move(report, State.SUPERSEDED)
        report.save()
    elif report.state != State.APPROVED:
        raise RefusalError(_("The arbiters are still working on version %s of this report.") % report.number)
    version = next_version(report, reason)
    audit.record(actor, gettext_noop("Started a new version of a report"), version, reason)
    tell(
        actor,
        event_permissions.result_keepers(event),
        gettext_noop("The report of %(event)s is a draft again: %(reason)s"),
        version,
        reason,
    )
    return version


@transaction.atomic
def abandon_correction(actor: User, report: Report, reason: str) -> None:
    """The approved version stands, and this one is kept as it was left."""
    standing = event_permissions.standing(actor, report.event)
    if not (standing.chief or standing.reviewer):
        raise PermissionDenied
    begin_move(report, State.ABANDONED)
    if not approved_report(report.event):
        raise RefusalError(_("No approved version stands, so this one can't be abandoned."))
    report.save()
    audit.record(actor, gettext_noop("Abandoned a correction"), report, reason)
    message = gettext_noop("The correction of %(event)s was abandoned, and the approved report stands: %(reason)s")
    tell(actor, event_permissions.concerned(report.event), message, report, reason)


@transaction.atomic
def add_comment(actor: User, report: Report, row: int | None, text: str) -> None:
    standing = event_permissions.standing(actor, report.event)
    if not standing.sees:
        raise PermissionDenied
    player = next((each.name for each in report.draft.rows if each.no == row), "")
    Comment.objects.create(report=report, row=row, player=player[:100], author=actor, text=text)
    audit.record(actor, gettext_noop("Commented on a report"), report, text)
    earlier = User.objects.filter(pk__in=Comment.objects.filter(report__event=report.event).values("author"))
    people = [*event_permissions.result_keepers(report.event), *earlier]
    tell(actor, people, gettext_noop("A comment on the report of %(event)s: %(reason)s"), report, text)
