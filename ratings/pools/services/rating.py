"""These functions rate an open event and replay what follows it. All of them run under `site.lock()`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from federation.core.bulk import write_rows
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.querysets import batches
from federation.jobs.replay import Replay
from federation.register.models import Player, Title
from federation.rulebook.models import RulebookVersion
from federation.rulebook.rules import Rulebook
from federation.site import services as site
from ratings.national.engine.records import EventResult
from ratings.national.models import Result
from ratings.pools import rules as pool_rules
from ratings.pools.models import PoolEvent, Rating, Step
from ratings.pools.queries import players, starts
from ratings.pools.rules import PoolOutcome, PoolStanding
from ratings.pools.services import profiles


def _order(event: EventResult) -> str:
    return pool_rules.order_of(event.last_day, event.first_day, event.code)


def _beside(pool: str, players: Iterable[int], order: str, later: bool) -> QuerySet[Step]:
    """It returns each player's nearest step on one side of `order`."""
    steps = Step.objects.filter(player=OuterRef("pk"), pool=pool, **{"order__gt" if later else "order__lt": order})
    nearest = Subquery(steps.order_by("order" if later else "-order").values("pk")[:1])
    keys = Player.objects.filter(pk__in=list(players)).annotate(step=nearest).values_list("step", flat=True)
    return Step.objects.filter(pk__in=list(filter(None, keys)))


def _mark(steps: QuerySet[Step]) -> None:
    PoolEvent.objects.filter(pk__in=steps.values("event")).update(is_stale=True)


def _standings(steps: QuerySet[Step]) -> dict[int, PoolStanding]:
    return {player: PoolStanding(after, peak) for player, after, peak in steps.values_list("player", "after", "peak")}


def standings_before(
    event: EventResult, pool: str, players: Collection[int], rules: Rulebook
) -> tuple[dict[int, PoolStanding], set[int]]:
    """It also says who is new to the pool. A negative key stands for someone who is not in the register yet."""
    found = _standings(_beside(pool, players, _order(event), later=False))
    new = {player for player in players if player not in found}
    begin = starts.starts([player for player in new if player > 0], rules, event.first_day, _order(event))
    for player in new:
        start = begin.get(player, rules.open_start_ungraded)
        found[player] = PoolStanding(start, start)
    return found, new


def as_merged(event: EventResult) -> EventResult:
    now = players.survivors({player for game in event.games for player in game[:2]})
    games = tuple((now[red], now[black], *rest) for red, black, *rest in event.games if now[red] != now[black])
    return replace(event, games=games)  # type: ignore[arg-type]


def _rate(entry: PoolEvent) -> None:
    event, pool, rules = as_merged(entry.result.event), entry.result.pool, entry.rulebook.rules
    players = {player for game in event.games for player in game[:2]}
    before, new = standings_before(event, pool, players, rules)
    _write(entry, pool_rules.rate_event(event.games, before, rules), new)


def _write(entry: PoolEvent, outcomes: dict[int, PoolOutcome], new: set[int]) -> None:
    """It replaces the event's steps, and passes each difference on: to the player's next event, or to the rating."""
    pool, order, columns = entry.result.pool, entry.order, ("is_first", *PoolOutcome._fields)
    old = {player: tuple(rest) for player, *rest in entry.steps.values_list("player", *columns)}
    rows = {player: (player in new, *outcome) for player, outcome in outcomes.items()}
    changed = {player for player in {*old, *rows} if old.get(player) != rows.get(player)}
    entry.steps.filter(player__in=changed).delete()
    write_rows(
        Step,
        ("event_id", "player_id", "pool", "order", *columns),
        ((entry.pk, player, pool, order, *rows[player]) for player in changed & rows.keys()),
    )
    PoolEvent.objects.filter(pk=entry.pk).update(is_stale=False)

    following = _beside(pool, changed, order, later=True)
    _mark(following)
    # With no grade, the first event of all decides the start in the other pools too.
    were_new = {player for player, row in old.items() if row[0]}
    _mark(Step.objects.filter(player__in=changed & (new | were_new), is_first=True, order__gt=order))
    last = changed - set(following.values_list("player", flat=True))
    final = _standings(_beside(pool, last - rows.keys(), order, later=False))
    final |= {player: PoolStanding(outcomes[player].after, outcomes[player].peak) for player in last & rows.keys()}
    Rating.objects.filter(pool=pool, player__in=last).delete()
    write_rows(Rating, ("player_id", "pool", "rating", "peak"), ((key, pool, *each) for key, each in final.items()))


_STALE = PoolEvent.objects.filter(is_stale=True).select_related("result", "rulebook").order_by("order")
replay = Replay("replay-pools", _STALE, _rate, at_once=3, lock=site.lock)


def _remove(code: str) -> list[int]:
    """It returns the players whose first event in the pool it was."""
    if (entry := PoolEvent.objects.filter(code=code).select_related("result").first()) is None:
        return []
    beginners = list(entry.steps.filter(is_first=True).values_list("player", flat=True))
    _write(entry, {}, set())
    entry.delete()
    return beginners


@transaction.atomic
def place(result: Result, rulebook: RulebookVersion, is_public: bool) -> None:
    """It puts an approved result into its pool, in place of the event's earlier version."""
    site.lock()
    field = {player for game in result.games for player in game[:2]}
    profiles.follow_highest_grades(field)  # a start that an earlier version stored may be out of date
    profiles.fix_starts(field, rulebook.rules)
    beginners = _remove(result.code)
    _rate(
        PoolEvent.objects.create(
            result=result, code=result.code, order=_order(result.event), rulebook=rulebook, is_public=is_public
        )
    )
    profiles.follow_highest_grades(beginners)
    replay.start()


@transaction.atomic
def withdraw(code: str) -> None:
    """It is for a voided event."""
    site.lock()
    Result.of_every_pool.filter(code=code).exclude(pool="").update(is_current=False)
    profiles.follow_highest_grades(_remove(code))
    replay.start()


def make_private(code: str) -> None:
    """It is for an event that becomes pseudonymous after its approval."""
    PoolEvent.objects.filter(code=code).update(is_public=False)


def follow_new_starts(players: Collection[int]) -> None:
    _mark(Step.objects.filter(player__in=players, is_first=True))
    replay.start()


def before_new_titles(titles: Sequence[tuple[int, Title]]) -> None:
    for batch in batches(titles, 2000):
        if first_verified := profiles.record_titles(batch):
            follow_new_starts(first_verified)


def follow_merge(actor: User, duplicate: Player, survivor: Player, merged: bool) -> None:
    """Each of their events is rated again, and so passes to whom its player now counts as."""
    own = Step.objects.filter(player=survivor).values("event")
    if merged and (shared := Step.objects.filter(player=duplicate, event__in=own).first()):
        raise RefusalError(_("Both played in the open event %s, so they are two people.") % shared.event.code)
    profiles.follow_merge(duplicate, survivor)
    _mark(Step.objects.filter(player__in=[duplicate.pk, *players.survivors([survivor.pk]).values()]))
    replay.start()
