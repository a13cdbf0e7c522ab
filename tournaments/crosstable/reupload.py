"""A file replaces a draft's results, but not what the arbiters have settled by hand about its players."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from federation.core.names import name_key, unit_key
from tournaments.crosstable.cells import renumbered
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.editing import field_text

WHO = ("id", "name", "unit", "identity", "sex")
EXTRAS = ("note", "adjustment", "team", "board", "reserve")


def refilled(current: Draft, read: Draft) -> Draft:
    """A file that begins at a later round adds its rounds. Remarks, stages and team ranks stay unless it has some."""
    earlier = _earlier_rows(current, read)
    if adds_rounds(current, read):
        return _with_rounds(current, read, earlier, _rounds_of(read))
    return replace(
        read,
        rows=tuple(_with_typing(row, earlier.get(row.no)) for row in read.rows),
        remarks=read.remarks or current.remarks,
        stages=read.stages or current.stages,
        teams=read.teams if any(team.rank for team in read.teams) else current.teams,
    )


def adds_rounds(current: Draft, read: Draft) -> bool:
    rounds = _rounds_of(read)
    return bool(rounds) and min(rounds) > min(_rounds_of(current), default=min(rounds))


def _rounds_of(draft: Draft) -> set[int]:
    return {round for row in draft.rows for round, cell in enumerate(row.cells, 1) if cell}


def _with_rounds(current: Draft, read: Draft, earlier: Mapping[int, Row], rounds: set[int]) -> Draft:
    """The draft keeps its numbers, since a list of games numbers its players as they come."""
    fresh = count(max(row.no for row in current.rows) + 1)
    numbers = {row.no: earlier[row.no].no if row.no in earlier else next(fresh) for row in read.rows}
    filed, last = {numbers[row.no]: row for row in read.rows}, max(current.rounds, *rounds)

    def with_cells(row: Row) -> Row:
        new = filed.get(row.no, Row(row.no, row.name))
        cells = (renumbered(new.cell(n), numbers) if n in rounds else row.cell(n) for n in range(1, last + 1))
        return replace(row, cells=tuple(cells), rank=new.rank, total=None, cell_sources=())

    late = (
        replace(_with_typing(row, None), no=numbers[row.no], cells=()) for row in read.rows if row.no not in earlier
    )
    return replace(current, rows=tuple(map(with_cells, (*current.rows, *late))), rounds=last)


def _texts(row: Row) -> dict[str, str]:
    return {name: text for name in (*WHO, *EXTRAS) if (text := field_text(row, name))}


def _person(texts: Mapping[str, str]) -> object:
    return texts.get("id", ""), name_key(texts.get("name", "")), unit_key(texts.get("unit", ""))


def _earlier_rows(current: Draft, read: Draft) -> dict[int, Row]:
    """For each row of the file, it gives the draft's row for the same person. Namesakes go by their numbers."""
    ways: list[Callable[[Row], object]] = [
        lambda row: _person(row.as_filed),
        lambda row: _person(_texts(row)),
        lambda row: _person(_texts(replace(row, id=""))),
    ]
    filed = defaultdict(list)
    found: dict[int, Row] = {}
    for row in read.rows:
        filed[_person(_texts(row))].append(row.no)
    left = {row.no: row for row in current.rows}
    for way in ways:
        alike = defaultdict(list)
        for row in left.values():
            alike[way(row)].append(row.no)
        for person, numbers in alike.items():
            new = filed.get(person, [])
            pairs = [(new[0], numbers[0])] if len(new) == len(numbers) == 1 else [(n, n) for n in new if n in numbers]
            found |= {no: left.pop(old) for no, old in pairs if no not in found}
    return found


def _with_typing(row: Row, earlier: Row | None) -> Row:
    """Where the new file says something else than the last one did, the file wins."""
    filed, kept = _texts(row), {}
    if earlier:
        # A file's row that doesn't know its origin may have had any of its figures from that file.
        was = earlier.as_filed or ({**_texts(earlier), "note": ""} if earlier.source else {})
        settled = WHO if earlier.id or earlier.identity or earlier.as_filed else ()
        for name in (*settled, *EXTRAS):
            says_the_same = filed.get(name, "") == was.get(name, "")
            if says_the_same or (name in WHO and name not in filed):
                kept[name] = getattr(earlier, name)
    return replace(row, as_filed=filed, **kept)
