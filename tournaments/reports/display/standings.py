"""A live section and an approved event lay out their standings and brackets alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from federation.core.numbers import plain
from ratings.national.engine.records import System
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.knockout import first_knockout_round, matches_of
from tournaments.crosstable.standings import Placing

TIE_BREAKS = {
    "opponents": _("Opponents’ points"),
    "cut-1": _("Opponents’ points less the lowest"),
    "median": _("Median opponents’ points"),
    "sonneborn": _("Sonneborn-Berger"),
    "progressive": _("Progressive score"),
    "wins": _("Wins"),
    "black-wins": _("Wins with Black"),
    "black-games": _("Games with Black"),
    "direct": _("Direct encounter"),
    "fouls": _("Fouls"),
    "earlier": _("Points after earlier rounds"),
}


def headings(found: Sequence[Placing]) -> list[object]:
    return [TIE_BREAKS[key] for key in found[0].values] if found else []


@dataclass(frozen=True)
class BracketSeat:
    row: Row
    points: str
    won: bool


def bracket(draft: Draft, system: System) -> list[tuple[int, list[list[BracketSeat]]]]:
    """It returns each knockout round with its matches, ordered so that a match stands beside those that fed it."""
    if (first := first_knockout_round(draft, system)) is None:
        return []
    rounds: dict[int, dict[frozenset[int], list[BracketSeat]]] = defaultdict(lambda: defaultdict(list))
    for row in draft.rows:
        for match in matches_of(row, first):
            points = plain(match.points(draft.scoring)) if match.opponent and all(s.result for s in match.sides) else ""
            rounds[match.round][frozenset({row.no, match.opponent or row.no})].append(
                BracketSeat(row, points, match.lead > 0)
            )
    ordered = []
    place: dict[int, int] = {}
    for round in sorted(rounds, reverse=True):
        matches = sorted(
            rounds[round].values(), key=lambda seats: min(place.get(s.row.no, len(draft.rows)) for s in seats)
        )
        place = {seat.row.no: index for index, seat in enumerate(seat for seats in matches for seat in seats)}
        ordered.append((round, matches))
    return ordered[::-1]
