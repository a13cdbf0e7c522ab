"""The opening list is the last one that was worked out elsewhere."""

from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import datetime
from functools import lru_cache

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.bulk import Writers
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.core.progress import no_progress
from federation.core.querysets import LOOKED_UP, batches
from federation.core.states import move_all
from federation.imports.signals import OpeningEffect, OpeningRow, opening_lists, opening_rows
from federation.jobs.models import Job
from federation.register.models import OpeningAmendment, Player
from federation.rulebook.queries import rulebook_for
from federation.rulebook.rules import Rulebook
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national import queries
from ratings.national.closing import storage
from ratings.national.closing.compact_rows import CompactRows
from ratings.national.closing.computation import Content, frozen_identities, registered_identities
from ratings.national.closing.digests import digest
from ratings.national.closing.inputs import Sources
from ratings.national.closing.services import last_games, publishing
from ratings.national.engine.listing import Identity, list_rows
from ratings.national.engine.period import idle_periods
from ratings.national.engine.records import UNRATED, Outcome, RatingState
from ratings.national.engine.versions import engine_of
from ratings.national.lists import downloads
from ratings.national.models import LastGame, Result, Revision
from ratings.national.signals import list_revising

STATES_SHARED = 100_000


@opening_lists.register()
def load_opening_list(
    actor: User, period: Period, rows: Sequence[OpeningRow], dry_run: bool = False, updated: Set[int] | None = None
) -> OpeningEffect:
    """It returns a second file for the same list adds to it or corrects it, as a new revision.

    Of the players who are on it already, only the `updated` ones get today's name, unit and title.
    """
    if not dry_run:
        require(actor, Can.CLOSE_PERIODS)
    earlier = queries.current_revisions().first()
    if earlier and earlier.period != period:
        message = _("The opening list is %s. Later lists are worked out from reports.") % earlier.list_name
        advice = _("Under Publishing ratings, you can import old lists as history, or fix its name.")
        raise RefusalError(f"{message} {advice}")
    _require_in_effect(period)

    sources, wanted = Sources(period, period), {row.player for row in rows} if dry_run else None
    before = queries.standings(earlier, wanted) | sources.amended(earlier) if earlier else {}
    shared = lru_cache(STATES_SHARED)(lambda state: state)  # so that equal standings are one tuple in memory
    after = {row.player: shared(_with_row(before.get(row.player, UNRATED), row, period)) for row in rows}
    if dry_run:
        return _effect(before, after, earlier)
    people = frozen_identities(earlier) if earlier else {}
    for player in after if updated is None else updated:
        people.pop(player, None)
    last_games.store(rows, before, after)
    before.update(after)
    del after
    _publish(actor, period, before, people, sources)
    return OpeningEffect()


@opening_rows.register()
def rows_of(players: Sequence[int]) -> Iterator[OpeningRow]:
    """Importing them again changes nothing. A day of a last game that a correction has overruled is left out."""
    if not (imported := queries.current_revisions().first()):
        return
    period = imported.period
    standings = queries.standings(imported, players) | Sources(period, period).amended(imported)
    days = dict(LastGame.objects.filter(player__in=players).values_list("player", "day"))
    for player in players:
        state, day = standings.get(player, UNRATED), days.get(player)
        if state.rating is None:
            yield OpeningRow(player, None, state.peak, None, None, None)
        else:
            day = day if day and idle_periods(day, period) == state.idle else None
            yield OpeningRow(player, state.rating, state.peak, state.events, state.games, day)


def _require_in_effect(period: Period) -> None:
    if period.takes_effect > timezone.localdate():
        raise RefusalError(_("The list %s has not taken effect yet. Load the one in force.") % period)


def can_be_withdrawn(period: Period) -> bool:
    """It takes only the opening list, and only while it is the only list."""
    return list(queries.current_revisions().values_list("list_name", flat=True)) == [period.name]


def _take_down(actor: User, period: Period) -> Revision:
    """It includes any draft that was worked out from it. Returns the revision that was shown."""
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    if not (shown := queries.published(period)) or not can_be_withdrawn(period):
        raise RefusalError(_("Only an opening list from which no list has been published can be renamed or withdrawn."))
    if Job.objects.filter(kind__in=["close", "revise"], state=Job.State.RUNNING).exists():
        raise RefusalError(_("A list is being worked out. Try again in a few minutes."))
    downloads.discard(Revision.objects.all())
    move_all(Revision.objects.all(), Revision.State.DISCARDED, is_current=False, number=None)
    return shown


@transaction.atomic
def withdraw_opening_list(actor: User, period: Period, reason: str) -> None:
    """The players stay in the register, without ratings until another opening list is loaded."""
    audit.record(actor, gettext_noop("Withdrew the opening list"), _take_down(actor, period), reason)
    LastGame.objects.all().delete()


@transaction.atomic
def rename_opening_list(actor: User, period: Period, new: Period, reason: str) -> None:
    """The ratings stay, and the idle periods are counted again up to the new name."""
    if new == period:
        raise RefusalError(_("Nothing has changed."))
    _require_in_effect(new)
    shown, sources = _take_down(actor, period), Sources(new, new)
    if result := Result.objects.filter(is_current=True, last_day__range=(period.next.first_day, new.last_day)).first():
        raise RefusalError(
            _("The approved event %s would then end before the first period, and not count.") % result.name
        )
    standings = last_games.recount(queries.standings(shown) | sources.amended(shown), period, new)
    audit.record(actor, gettext_noop("Renamed the opening list"), shown, reason, list=[period.name, new.name])
    _publish(actor, new, standings, {}, sources)


def _effect(
    before: Mapping[int, RatingState], after: Mapping[int, RatingState], earlier: Revision | None
) -> OpeningEffect:
    effect = OpeningEffect(already_rated={player for player, state in before.items() if state.rating is not None})
    for player, state in after.items():
        old, new = (
            each._asdict() if each.rating else {"peak": each.peak} for each in (before.get(player, UNRATED), state)
        )
        pairs = {name: [old.get(name, 0 if name == "idle" else None), value] for name, value in new.items()}
        if changes := {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}:
            effect.changes[player] = changes
        if (state.peak or 0) < (state.rating or 0):
            effect.problems[player] = _("The peak is below the rating.")
    if earlier:
        message = _(
            "The opening list is already public. Any change revises it at once. An empty cell keeps its figure."
        )
        effect.warnings.append(message)
    if earlier and queries.published(earlier.period.next):
        effect.warnings.append(
            _("If the opening list changes, the later lists will await a revision, under Publishing ratings.")
        )
    return effect


def _listed(
    period: Period, standings: dict[int, RatingState], frozen: Mapping[int, Identity], rules: Rulebook
) -> CompactRows:
    """Those who are not `frozen` are as the register has them. It empties `standings`, to spare the memory."""
    rows, outcome = CompactRows(), Outcome(standings, [])
    for batch in batches(sorted(player for player, state in standings.items() if state.peak is not None), LOOKED_UP):
        people = {player: frozen[player] for player in batch if player in frozen}
        rows.extend(list_rows({}, outcome, people | registered_identities(set(batch) - people.keys(), period), rules))
    standings.clear()
    rows.rank(engine_of(rules))
    return rows


def _publish(
    actor: User, period: Period, standings: dict[int, RatingState], frozen: Mapping[int, Identity], sources: Sources
) -> None:
    earlier = queries.published(period)
    rulebook = earlier.rulebook if earlier else rulebook_for(period)
    content = Content(_listed(period, standings, frozen, rulebook.rules), [])
    if earlier and earlier.content_digest == content.digest():
        return
    pins = sources.opening_pins
    move_all(Revision.objects.filter(list_name=period.name, state__in=queries.PENDING), Revision.State.DISCARDED)
    revision = Revision.objects.create(
        list_name=period.name,
        rulebook=rulebook,
        inputs=pins,
        input_digest=digest(pins),
        content_digest=content.digest(),
    )
    with Writers() as writers:
        storage.begin(revision, writers, content.ledger)
        storage.write(revision, writers, content, no_progress)
    if earlier:
        list_revising.send(Revision, published=earlier, revision=revision, rows=content.rows, among=None)
    revision.signed_by, revision.signed_at = actor, timezone.now()
    publishing.publish(actor, revision)


def _with_row(state: RatingState, row: OpeningRow, period: Period) -> RatingState:
    """An empty cell keeps what the list has. A peak that only repeats the rating follows it."""
    rating = row.rating or state.rating
    own_peak = state.peak if state.peak != state.rating else None
    peak = row.peak or max(own_peak or 0, rating or 0) or None
    if rating is None:
        return RatingState(peak=peak)
    if state.rating is None:
        state = RatingState(events=None, games=None)
    events = state.events if row.events is None else row.events
    games = state.games if row.games is None else row.games
    if events is not None or games is not None:
        events, games = events or 0, games or 0
    return RatingState(
        rating, peak, events, games, idle_periods(row.last_played, period) if row.last_played else state.idle
    )


def opening_standing(player: Player) -> RatingState:
    """It includes the amendments that no revision shows yet."""
    imported = queries.current_revisions().first()
    if imported is None:
        return RatingState()
    standings = queries.standings(imported, [player.pk]) | Sources(imported.period, imported.period).amended(imported)
    return standings.get(player.pk, RatingState())


def undo_amendment(
    actor: User, player: Player, before: RatingState, after: RatingState, made_at: datetime, reason: str
) -> None:
    """A correction made since stands. If the list has been renamed since, the idle periods are counted again."""
    standing, now = opening_standing(player), queries.current_revisions().first()
    then = Revision.objects.filter(opening=None, published_at__lte=made_at).order_by("pk").last()
    if then and now and then.period != now.period:
        before = last_games.recount_one(player.pk, before, then.period, now.period)
        after = after._replace(idle=standing.idle)
    if standing == after != before:
        amend_opening(actor, player, before, reason)


@transaction.atomic
def amend_opening(actor: User, player: Player, standing: RatingState, reason: str) -> None:
    """No published list changes until the opening list is closed again."""
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    if not queries.current_revisions().exists():
        raise RefusalError(_("There is no opening list yet. Import the players with their ratings first."))
    before = opening_standing(player)
    if before == standing:
        raise RefusalError(_("Nothing has changed."))
    OpeningAmendment.objects.create(player=player, reason=reason, **standing._asdict())
    changed = {
        name: [old, new] for name, old, new in zip(RatingState._fields, before, standing, strict=True) if old != new
    }
    audit.record(actor, gettext_noop("Corrected the opening list"), player, reason, **changed)
