"""A team event's file may not state both its teams and its boards."""

from collections import Counter
from dataclasses import replace

from federation.core.findings import Finding, warning
from federation.core.names import unit_key
from tournaments.crosstable.draft import Draft, Row


def with_teams(draft: Draft) -> tuple[Draft, list[Finding]]:
    """The unit stands for the team, and the order in the file for the board."""
    findings = []
    rows = list(draft.rows)
    if not any(row.team for row in rows) and any(row.unit for row in rows):
        spelling = {unit_key(row.unit): row.unit for row in reversed(rows)}
        rows = [replace(row, team=spelling[unit_key(row.unit)]) for row in rows]
        first = next(row for row in rows if row.team)
        findings.append(warning("units_as_teams", name=first.name, team=first.team))
    if not any(row.board for row in rows) and any(row.team for row in rows):
        rows = _with_boards(rows)
        first = next(row for row in rows if row.board == 1)
        findings.append(warning("order_as_boards", name=first.name, team=first.team))
    return replace(draft, rows=tuple(rows)), findings


def _with_boards(rows: list[Row]) -> list[Row]:
    seen: Counter[str] = Counter()
    boards = {}
    for row in sorted(rows, key=lambda row: row.reserve):
        seen[row.team] += 1
        boards[row.no] = seen[row.team] if row.team else None
    return [replace(row, board=boards[row.no]) for row in rows]
