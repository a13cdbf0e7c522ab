"""The outings on one page get their names, points and rating figures here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.translation import gettext_lazy as _

from federation.register.models import Player
from federation.site.switches import is_on
from ratings.national.engine.records import DRAW, WIN, Kind
from ratings.national.models import LedgerLine
from ratings.national.queries import published_revisions
from ratings.pools.models import POOLS, Step
from ratings.pools.queries.history import with_rounds
from tournaments.crosstable.draft import Scoring
from tournaments.crosstable.games import points
from tournaments.events.models import Track
from tournaments.records import queries
from tournaments.records.queries import LADDER, Outing

KINDS = {
    Track.NATIONAL.value: _("National ratings"),
    Track.OPEN.value: _("Open ratings"),
    Track.UNRATED.value: _("Unrated events"),
    LADDER: _("Ladder"),
}


@dataclass(frozen=True)
class ShownGame:
    number: int
    colour: str
    opponent: Player | None  # None for a hidden player, and under an alias
    points: Decimal
    rating: int | None = None
    opponent_rating: int | None = None
    change: int | None = None  # in hundredths

    @property
    def whole_change(self) -> int:
        return (self.change or 0) // 100


@dataclass
class Item:
    outing: Outing
    games: list[ShownGame] = field(default_factory=list)
    points: Decimal = Decimal(0)
    label: str = ""
    before: int | None = None
    after: int | None = None
    k: int | None = None
    line: LedgerLine | None = None  # once a published national list counts the event
    list_name: str = ""

    @property
    def change(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before


def kinds_on() -> dict[str, str]:
    systems_off = {kind for kind in ("national", "open", "ladder") if not is_on(kind)}
    if {"national", "open"} <= systems_off:  # Nothing is then rated, so the label would tell no event apart.
        systems_off.add("unrated")
    return {kind: str(label) for kind, label in KINDS.items() if kind not in systems_off}


def _points(score: int, scoring: Scoring) -> Decimal:
    return {WIN: scoring.win, DRAW: scoring.draw}.get(score, Decimal(0))


def items_of(
    player: Player, outings: Sequence[Outing], people: Mapping[int | None, Player], unmasked: bool
) -> list[Item]:
    rows, kinds = queries.stored_rows([each.entrant for each in outings if each.entrant]), kinds_on()
    items = [Item(each, label=kinds.get(each.kind, "")) for each in outings]
    for item in items:
        outing = item.outing
        for game in outing.games:
            figures = ()
            if game.ladder_sides:
                own, theirs = game.ladder_sides
                figures = (own.before, theirs.before, 100 * own.change)  # type: ignore[assignment]
                item.before, item.after = own.before if item.before is None else item.before, own.after
            opponent, scored = outing.shown(people.get(game.opponent)), _points(game.score, outing.scoring)
            item.games.append(ShownGame(game.number, game.colour, opponent, scored, *figures))
        item.points = sum((game.points for game in item.games), Decimal(0))
        # The standings also count byes, forfeits and penalties.
        for row in queries.parsed(rows[outing.entrant.report_id], [outing.entrant.no]) if outing.entrant else ():
            item.points = points(row, outing.scoring)
    if is_on("national"):
        _add_national_lines(player, [item for item in items if item.outing.kind == Track.NATIONAL])
    if is_on("open"):
        _add_open_figures(player, [item for item in items if item.outing.kind == Track.OPEN], unmasked)
    return items


def _add_national_lines(player: Player, items: Sequence[Item]) -> None:
    by_code = {item.outing.event.code: item for item in items if item.outing.event}
    names = {each.pk: each.list_name for each in published_revisions() if each.is_current} if items else {}
    for line in LedgerLine.objects.filter(revision__in=names, player=player, kind=Kind.EVENT, source__in=by_code):
        by_code[line.source].line, by_code[line.source].list_name = line, names[line.revision_id]


def _add_open_figures(player: Player, items: Sequence[Item], unmasked: bool) -> None:
    by_result = {item.outing.entrant.report.result_id: item for item in items if item.outing.entrant}
    steps = Step.objects.filter(player=player, event__in=by_result).select_related("event__result", "event__rulebook")
    for step, rounds in with_rounds(player, list(steps), unmasked) if items else ():
        item = by_result[step.event_id]
        item.before, item.after, item.k, item.label = step.before, step.after, step.k, str(POOLS[step.pool])
        if len(rounds) == len(item.games):  # otherwise a replay has yet to reach the event
            item.games = [
                ShownGame(
                    each.number,
                    each.colour,
                    each.opponent,
                    _points(each.score, item.outing.scoring),
                    step.before,
                    each.opponent_rating,
                    each.change,
                )
                for each in rounds
            ]
