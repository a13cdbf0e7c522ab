"""Signing adds a line to the remarks for each changed name or unit (art. 7)."""

import re
from collections.abc import Iterable, Sequence

from tournaments.crosstable.draft import Row

CHANGE_LINE = re.compile(r".+ \((?P<id>[^()]+)\): (?P<changes>[^;→]+ → [^;→]+(; [^;→]+ → [^;→]+)?)")


def change_line(row: Row, changes: Sequence[tuple[str, str]]) -> str:
    return f"{row.name} ({row.id}): {'; '.join(f'{old} → {new}' for old, new in changes)}"


def with_change_lines(remarks: str, rows: Iterable[Row], lines: Iterable[str]) -> str:
    """A line from an earlier signature stays only while its row still says so."""
    now = {row.id: (row.name, row.unit) for row in rows}

    def holds(line: str) -> bool:
        found = CHANGE_LINE.fullmatch(line)
        if found is None:
            return True
        return all(change.partition(" → ")[2] in now.get(found["id"], ()) for change in found["changes"].split("; "))

    kept = list(filter(holds, remarks.splitlines()))
    return "\n".join([*kept, *(line for line in lines if line not in kept)])
