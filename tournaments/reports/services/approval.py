"""Approval is the one place where a report reaches the register and the ratings."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.states import move_all
from federation.register.models import Unit
from federation.register.services import units as unit_services
from federation.site import services as site
from federation.site.permissions import Can, require
from tournaments.crosstable.games import tally
from tournaments.crosstable.standings import has_ranks
from tournaments.events.models import CONDITIONS_JSON, FINDINGS_JSON, Event, Report, Track
from tournaments.events.permissions import concerned, is_own_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess, fingerprint
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.lookalikes import Lookalikes
from tournaments.reports.matching import lookalikes_in
from tournaments.reports.models import Entrant
from tournaments.reports.services import side_effects
from tournaments.reports.services.workflow import begin_move, tell
from tournaments.reports.signals import alias_sources, report_approved
from tournaments.reports.tracks.handlers import handler_for


def approve(actor: User, report: Report, acknowledged: str, note: str = "", alike: Lookalikes | None = None) -> None:
    """`acknowledged` is the checksum of the warnings that the reviewer accepted."""
    require(actor, Can.REVIEW_REPORTS)
    if alike is None:
        alike = lookalikes_in(Report.objects.get(pk=report.pk).draft.rows)
    _approve(actor, report, acknowledged, note, alike)


@transaction.atomic
def _approve(actor: User, report: Report, acknowledged: str, note: str, alike: Lookalikes) -> None:
    site.lock()
    begin_move(report, Report.State.APPROVED)
    if is_own_report(actor, report):
        raise RefusalError(_("Nobody approves their own report. Ask another officer."))
    assessment = assess(report, alike=alike)
    if assessment.errors:
        raise RefusalError(_("The report has errors, so it can't be approved."), assessment.errors)
    if assessment.warnings and acknowledged != assessment.checksum:
        raise RefusalError(_("Read the warnings as they stand now, and acknowledge them."))

    event, handler = report.event, handler_for(assessment.event)
    events.put_in_force(actor, event, assessment.event.details(assessment.event.arbiters), report.correction_reason)
    units = {
        name: unit_services.find_or_add_unit(actor, name)
        for name in sorted({m.unit for m in assessment.matches.values()})
    }
    side_effects.update_register(actor, event, assessment.matches.values(), units)
    move_all(event.reports.filter(state=Report.State.APPROVED), Report.State.SUPERSEDED)
    report.result = handler.feed(report, assessment)
    report.fingerprint = fingerprint(assessment.draft, assessment.matches)
    report.findings = FINDINGS_JSON.dump_python(assessment.report_findings, mode="json")
    report.conditions = CONDITIONS_JSON.dump_python(assessment.conditions, mode="json")
    report.reviewed_by, report.reviewed_at, report.review_note = actor, timezone.now(), note
    report.save()
    _store_entrants(report, assessment, units)
    codes = ", ".join(sorted({finding.code for finding in assessment.warnings}))
    audit.record(actor, gettext_noop("Approved a report"), report, note, acknowledged=codes)
    report_approved.send(Report, actor=actor, report=report)
    tell(actor, concerned(event), gettext_noop("The report of %(event)s is approved."), report)


def _store_entrants(report: Report, assessment: Assessment, units: dict[str, Unit]) -> None:
    stated = has_ranks(assessment.draft)
    team_ranks = {team.name: team.rank for team in assessment.draft.teams}
    chosen = alias_sources.all() if report.event.pseudonymous else []
    aliases = {player: alias for source in chosen for player, alias in source(report.event).items()}
    Entrant.of_every_pool.bulk_create(
        Entrant(
            report=report,
            no=no,
            player_id=match.key,
            unit=units[match.unit],
            rank=assessment.ranks.get(no),
            rank_is_stated=stated,
            team_rank=team_ranks.get(match.row.team),
            games=sum(tally(match.row)),
            is_open=report.event.track == Track.OPEN,
            alias=aliases.get(match.key, ""),
        )
        for no, match in assessment.matches.items()
    )


def withdraw_from_pool(actor: User, event: Event) -> None:
    """It takes an event's results out of whatever its approval fed, inside the transaction that voids it."""
    handler_for(event).withdraw(event)
