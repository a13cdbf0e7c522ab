"""Some of a report's players, or all of them, are made unrecognisable."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from federation.core.names import name_key
from tournaments.crosstable.cells import renumbered
from tournaments.crosstable.draft import Draft, Row

# How the site itself names a player who has no alias or is hidden, in each of its languages.
STAND_IN = re.compile(r"(棋手|选手|player)?#?\d+号?(棋手|选手)?|.*(隐藏|hiddenplayer).*")


def looks_like_a_stand_in(alias: str) -> bool:
    return bool(STAND_IN.fullmatch(name_key(alias)))


def usable_aliases(draft: Draft, chosen: Mapping[int, str]) -> dict[int, str]:
    """It goes by row number. Empty for one that could be taken for another player's, or that holds a real name of
    the field."""
    names = {name_key(row.name) for row in draft.rows}
    bearers = Counter(map(name_key, chosen.values()))

    def is_usable(key: str) -> bool:
        return bearers[key] == 1 and not looks_like_a_stand_in(key) and not any(name in key for name in names)

    return {no: alias if is_usable(name_key(alias)) else "" for no, alias in chosen.items()}


def masked(row: Row, name: str) -> Row:
    """Only the results are kept."""
    return Row(
        row.no,
        name,
        rank=row.rank,
        cells=row.cells,
        adjustment=row.adjustment,
        fouls=row.fouls,
        is_annulled=row.is_annulled,
    )


def under_aliases(draft: Draft, rows: Sequence[tuple[Row, str]]) -> Draft:
    """It is numbered again in the order given, since a start number tells of a rating. Teams and remarks go."""
    numbers = {row.no: no for no, (row, _alias) in enumerate(rows, 1)}
    in_order = (
        replace(masked(row, alias), no=numbers[row.no], cells=tuple(renumbered(cell, numbers) for cell in row.cells))
        for row, alias in rows
    )
    return replace(draft, rows=tuple(in_order), teams=(), remarks="")
