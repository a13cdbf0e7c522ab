"""Approved reports, their results, and the notices of revised lists must still be what they were."""

from collections.abc import Iterator, Mapping, Set

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from federation.core.names import name_key
from federation.core.periods import Period
from federation.core.querysets import batches
from federation.register.models import Player
from ratings.national.closing.digests import result_digest
from ratings.national.engine.event import players_of
from ratings.national.models import Result, Revision
from ratings.national.signals import Fault, report_verifiers, result_checks, verifiers
from ratings.pools.queries.players import survivors
from tournaments.corrections.integrity import checksums
from tournaments.corrections.models import Checksum, Comparison
from tournaments.crosstable.draft import Row
from tournaments.crosstable.games import played_games
from tournaments.events.models import Event, Report
from tournaments.reports.models import Entrant

APPROVED = Report.State.APPROVED


@report_verifiers.register()
def reports(skipped: Set[Period]) -> Iterator[Fault]:
    stored_checksums = checksums.stored(checksums.REPORT)
    found = Report.objects.filter(reviewed_at__isnull=False).exclude(state=Report.State.RETURNED)
    aliases = Player.objects.filter(merged_into__isnull=False).values_list("pk", flat=True)
    merged = {alias: kept for batch in batches(aliases) for alias, kept in survivors(batch).items()}
    for period in skipped:
        found = found.exclude(event__last_day__range=(period.first_day, period.last_day))
    for report in found.select_related("event", "result").iterator(20):
        subject = f"{report.event.code} v{report.number}"
        if not (report.was_approved or report.pk in stored_checksums):
            continue
        if not report.was_approved or stored_checksums.get(report.pk) != checksums.of(report)[2]:
            yield Fault(subject, _("its approved report has been altered"))
        elif report.state == APPROVED and not _gives_its_result(report, merged):
            yield Fault(subject, _("its results are not those of its approved report"))
    for code in _without_a_report(Result.of_every_pool.all()):
        yield Fault(code, _("its results are not those of its approved report"))


def _gives_its_result(report: Report, merged: Mapping[int, int]) -> bool:
    result, event = report.result, report.event
    if result is None:
        return event.is_unrated and _names_its_players(report)
    entered = dict(Entrant.of_every_pool.filter(report=report).values_list("no", "player"))
    # An open event's result keeps the records of its day, whatever has been merged since.
    now = {player: merged.get(player, player) for player in {*entered.values(), *players_of(result.games)}}
    reported = [(now[entered[red]], now[entered[black]], *rest) for red, black, *rest in played_games(report.draft)]
    return (
        result.is_current
        and result.digest == result_digest(result.event)
        and (result.first_day, result.last_day) == (event.first_day, event.last_day)
        and sorted(reported) == sorted((now[red], now[black], *rest) for red, black, *rest in result.games)
    )


def _names_its_players(report: Report) -> bool:
    """An unrated event has no result, so its players are held to the report's IDs, and a newcomer to the name."""
    rows = {row.no: row for row in report.draft.rows}
    entrants = list(Entrant.of_every_pool.filter(report=report).select_related("player"))
    by_id = dict(Player.objects.filter(public_id__in=[row.id for row in rows.values()]).values_list("public_id", "pk"))
    now = survivors({*by_id.values(), *(each.player_id for each in entrants)})

    def is_named(player: Player, row: Row) -> bool:
        if row.id in by_id:
            return now[by_id[row.id]] == now[player.pk]
        key = name_key(row.name)
        return key == player.name_key or player.kept.former_identities.filter(name_key=key).exists() or player.is_erased

    return all(is_named(each.player, rows[each.no]) for each in entrants)


def _without_a_report(results: QuerySet[Result]) -> list[str]:
    """A program may record results that belong to no event here. Those have no report to agree with."""
    reported = Report.objects.filter(state=APPROVED, result=OuterRef("pk"))
    strays = results.filter(Exists(Event.objects.filter(code=OuterRef("code"))), ~Exists(reported), is_current=True)
    return list(strays.values_list("code", flat=True))


@result_checks.register()
def unapproved_results(period: Period) -> set[str]:
    """A close can't wait for every report to be read. It uses the checksums, and checks the games by their digest."""
    days = (period.first_day, period.last_day)
    checksum = Checksum.objects.filter(kind=checksums.RESULT, key=OuterRef("result")).values("digest")
    approved = Report.objects.filter(state=APPROVED, result__pool="", event__last_day__range=days)
    rows = approved.annotate(checksum=Subquery(checksum)).values_list(
        "event__code", "result__is_current", "result__digest", "checksum"
    )
    altered = {code for code, is_current, digest, stored in rows if digest != stored or not is_current}
    return altered.union(_without_a_report(Result.objects.filter(last_day__range=days)))


@verifiers.register()
def notices() -> Iterator[Fault]:
    stored_checksums = checksums.stored(checksums.NOTICE)
    for revision in Revision.objects.filter(state=Revision.State.PUBLISHED).defer("inputs"):
        notice = Comparison.objects.filter(after=revision).first()
        if stored_checksums.get(revision.pk) != (notice and checksums.of(notice)[2]):
            yield Fault(str(revision), _("its notice has been altered"))
