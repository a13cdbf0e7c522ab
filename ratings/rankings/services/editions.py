"""A day's ranking is published as a numbered list, and revised when its inputs change."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.progress import Progress
from federation.core.querysets import rows_for
from federation.discipline.queries import left_off
from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.register.models import Player, Sex
from federation.site import services as site
from federation.site.permissions import Can, require, those_who_can
from ratings.national.closing.digests import digest
from ratings.rankings.models import Edition, PointsTable, RankedEvent, Ranking
from ratings.rankings.queries import rankings


def rows_from(table: PointsTable, day: date, inputs: dict[str, Any]) -> dict[str, list[list[int]]]:
    """It reads nothing that can change, and gives the rows as they are stored."""
    kept = dict(inputs["merged"])
    events = rankings.placings_of(RankedEvent.objects.filter(pk__in=inputs["events"]), kept)
    away = {kept.get(player, player) for player in inputs["left_off"]}
    return {
        sex: list(map(list, rankings.rows_of(table, day, events, set(players) - away)))
        for sex, players in inputs["players"].items()
    }


def worked_out(ranking: Ranking, day: date, earlier: Edition | None = None) -> Edition:
    """The result is not yet stored. A revision leaves off whom the `earlier` one did: a later decision doesn't
    reach the list."""
    table = rankings.table_on(ranking, day)
    inputs = {
        "events": list(rankings.events_for(table, day).order_by("pk").values_list("pk", flat=True)),
        "merged": sorted(map(list, rankings.merged_records().items())),
        "players": {sex: sorted(rankings.placed_players(table.ages, day.year, sex)) for sex in Sex.values},
        "left_off": earlier.inputs["left_off"] if earlier else sorted(left_off(day)),
    }
    return Edition(ranking=ranking, day=day, table=table, inputs=inputs, rows=rows_from(table, day, inputs))


def seen_as(edition: Edition) -> str:
    """It binds a publication to the rows that were previewed."""
    return digest([edition.day, edition.rows])


def _units(edition: Edition, earlier: Edition | None) -> dict[str, list[int]]:
    listed = {row[1] for rows in edition.rows.values() for row in rows}
    unit_of = dict(rows_for(Player.objects.values_list("pk", "unit__name"), "pk", listed))
    unit_of |= {player: unit for unit, players in (earlier.units if earlier else {}).items() for player in players}
    units: dict[str, list[int]] = {}
    for player in sorted(listed):
        units.setdefault(unit_of[player], []).append(player)
    return units


def _store(actor: User, edition: Edition, earlier: Edition | None, seen: str) -> Edition:
    if seen != seen_as(edition):
        raise RefusalError(_("The ranking has changed since you looked at it. Check it again."))
    edition.units = _units(edition, earlier)
    edition.leaders = {sex: [row[1:3] for row in rows if row[0] == 1] for sex, rows in edition.rows.items()}
    edition.published_by, edition.published_at, edition.checked_on = actor, timezone.now(), timezone.localdate()
    edition.checksum = edition.content_checksum()
    edition.save()
    return edition


def check_day(ranking: Ranking, day: date) -> None:
    if not Ranking.objects.get(pk=ranking.pk).is_public:
        raise RefusalError(_("Confirm the ranking's table before you publish a list."))
    if day > timezone.localdate():
        raise RefusalError(_("A list can't be published before its day."))
    if latest := rankings.current_editions().filter(ranking=ranking, day__gte=day).first():
        message = _("List %(number)s is for %(day)s. The next list must be for a later day.")
        raise RefusalError(message % {"number": latest.number, "day": latest.day})


@transaction.atomic
def publish(actor: User, ranking: Ranking, day: date, notice: str, seen: str) -> Edition:
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    check_day(ranking, day)
    edition = worked_out(ranking, day)
    if not any(edition.rows.values()):
        raise RefusalError(_("Nobody has points on that day."))
    edition.number = (ranking.editions.aggregate(last=Max("number"))["last"] or 0) + 1
    edition.revision, edition.notice = 1, notice
    _store(actor, edition, None, seen)
    audit.record(actor, gettext_noop("Published a ranking list"), ranking, edition=edition.number)
    return edition


def _lock_current(actor: User, edition: Edition) -> None:
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    if not Edition.objects.filter(pk=edition.pk, is_current=True).update(is_current=False, awaits_revision=False):
        raise RefusalError(_("This list has been revised or withdrawn meanwhile."))


@transaction.atomic
def revise(actor: User, earlier: Edition, notice: str, reason: str, seen: str) -> Edition:
    _lock_current(actor, earlier)
    edition = worked_out(earlier.ranking, earlier.day, earlier)
    if (edition.rows, notice) == (earlier.rows, earlier.notice):
        raise RefusalError(_("Nothing differs from the published list."))
    edition.number, edition.revision = earlier.number, earlier.revision + 1
    edition.notice, edition.reason = notice, reason
    _store(actor, edition, earlier, seen)
    details = {"edition": edition.number, "number": edition.revision}
    audit.record(actor, gettext_noop("Revised a ranking list"), edition.ranking, reason, **details)
    return edition


@transaction.atomic
def withdraw(actor: User, edition: Edition, reason: str) -> None:
    """It is for a list published by mistake. Its page stays and says so, and its number is not used again."""
    _lock_current(actor, edition)
    Edition.objects.filter(ranking=edition.ranking, number=edition.number).update(withdrawal_reason=reason)
    audit.record(actor, gettext_noop("Withdrew a ranking list"), edition.ranking, reason, edition=edition.number)


def is_stale(edition: Edition) -> bool:
    return bool(worked_out(edition.ranking, edition.day, edition).rows != edition.rows)


def follow_merge(actor: User, duplicate: Player, kept: Player, is_merged: bool) -> None:
    Edition.objects.filter(is_current=True).update(checked_on=None)


def _unchecked() -> list[int]:
    """Each is also checked daily, which finds a corrected sex or birth date."""
    return list(rankings.current_editions().exclude(checked_on=timezone.localdate()).values_list("pk", flat=True))


@jobs.schedule.register()
def schedule_check() -> None:
    if _unchecked():
        jobs.enqueue("check-rankings", "all")


@jobs.handler("check-rankings")
def check_lists(progress: Progress) -> None:
    """It tells the officers of each list that has come to await a revision."""
    keys = _unchecked()
    for done, key in enumerate(keys, 1):
        current = Edition.objects.filter(pk=key, is_current=True)
        current.update(checked_on=timezone.localdate())  # first, so that a change made meanwhile is checked again
        if edition := current.first():
            stale = is_stale(edition)
            with transaction.atomic():
                if current.exclude(awaits_revision=stale).update(awaits_revision=stale) and stale:
                    message = gettext_noop("The ranking list of %(day)s awaits a revision.")
                    link = reverse("revise_ranking_list", args=[edition.ranking.code, edition.number])
                    notify(those_who_can(Can.CLOSE_PERIODS), message, link, day=str(edition.day))
        progress(done * 100 // len(keys))
