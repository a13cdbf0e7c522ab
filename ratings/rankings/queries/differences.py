"""Previews, and the notice of a revision, show how two versions of a ranking differ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from federation.register.models import Player, Sex
from ratings.rankings.queries.rankings import shown_players
from ratings.rankings.rules.results import Row

SHOWN = 50  # of each sex


class RankChange(NamedTuple):
    player: Player | None  # None for someone who is hidden
    before: Row | None
    after: Row | None


@dataclass(frozen=True)
class Effect:
    changed: int
    moves: dict[str, list[RankChange]]  # by sex, the highest ranks first

    @property
    def is_cut_short(self) -> bool:
        return self.changed > sum(map(len, self.moves.values()))


def effect_of(before: Mapping[str, Sequence[Row]], after: Mapping[str, Sequence[Row]]) -> Effect:
    changed, moves = 0, {}
    for sex in Sex.values:
        old, new = ({row[1]: row for row in side.get(sex, ())} for side in (before, after))
        moved = [key for key in old | new if tuple(old.get(key, ())) != tuple(new.get(key, ()))]
        first = [key for _rank, key in sorted(((new.get(key) or old[key])[0], key) for key in moved)[:SHOWN]]
        players = shown_players(first)
        changed += len(moved)
        moves[sex] = [RankChange(players.get(key), old.get(key), new.get(key)) for key in first]
    return Effect(changed, moves)
