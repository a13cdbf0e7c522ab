"""A file may hold several groups, named in a column, in titles, or by their sheets. Only one is read."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, combinations

from federation.core.findings import note
from federation.core.names import name_key, unit_key
from tournaments.checks.groups import linked_sets, meetings
from tournaments.crosstable.draft import Draft
from tournaments.formats.headings import NOTHING, RED, ROUND_IN_TITLE, Field, round_in_title
from tournaments.formats.log import Choice, Log, excerpt
from tournaments.formats.pairings import read_pairings
from tournaments.formats.table import CAPTION, SUMS, Column, SheetTable
from tournaments.formats.values import PLAYOFF_WORD, plain

GROUP_WORD = re.compile(r"[组組](?![委织織])|[男女]子|\b(?:group|section|(?:wo)?men|boys|girls|u-?\d\d?)\b", re.I)
STATED = re.compile(r"(?:[组組][别別]|group|section) ?[:：] ?(\S+)", re.IGNORECASE)
BESIDE_THE_POINT = re.compile(
    r"(?:\d+[-/.年])?\d+[-/.月]\d+日?|\d+:\d\d|第? ?\d+ ?[页頁]|page \d+|[续續]表?|(?:[对對][阵陣]|成[绩績])表?|[()]",
    re.I,
)
MATCH_TITLE = re.compile(r"\bvs\b|\d ?: ?\d| [-对對] ", re.IGNORECASE)
CAPTION_CELLS = 3
ALL = "all"
NUMBERS_CLASH = ("repeated_number", "uneven_grid", "filled_diagonal")
Linked = tuple[set[str], set[tuple[str, str]]]  # the labels that have players, and those of one event


def group_of(table: SheetTable) -> str:
    """It returns the group that a table's own titles name."""
    return next(filter(None, (_named_group(_caption(table, line)) for line in reversed(table.titles))), "")


def answered(labels: Sequence[str], log: Log) -> int | None:
    """It says which label the answer to `group` means. A part of a label will do."""
    answer = name_key(log.answers.get("group", ""))
    found = [index for index, label in enumerate(labels) if answer and answer in name_key(label)]
    return found[0] if len(found) == 1 else None


def one_group(tables: list[SheetTable], read: Callable[[SheetTable, Log], Draft], log: Log) -> list[SheetTable]:
    """Labels that share their players, as a final does with its groups, are one event. `read` tries a crosstable."""
    is_named = len(labels := _label(tables, _named_group)) > 1
    if not is_named and len(labels := _label(tables, _any_title)) < 2:
        return tables
    used, links = _shared_players(tables, log) if tables[0].lists_games else _games_across(tables[0], read, log)
    groups = linked_sets([label for label in dict.fromkeys([*labels, ""]) if label in used], links)
    if len(groups) < 2:
        return tables
    choices = [Choice(group[0] or "-", excerpt(group) or "-") for group in groups]
    values = [choice.value for choice in choices]
    index = None if log.answers.get("group") in (*values, ALL) else answered([c.label for c in choices], log)
    if index is None:
        whole = [] if is_named else [Choice(ALL, " + ".join(values))]  # mere titles may not be groups at all
        if (answer := log.ask("group", "several_groups", [*choices, *whole])) == ALL:
            return tables
        index = values.index(answer)
    others = excerpt(choice.label for choice in choices if choice is not choices[index])
    log.assume(note("assumed.group", group=choices[index].label, others=others), "group")
    chosen = set(groups[index])
    kept = [table for table in tables if chosen & set(table.groups.values())]
    for table in kept:
        table.lines = [line for line in table.lines if line not in table.groups or table.groups[line] in chosen]
    return kept


def _caption(table: SheetTable, line: int) -> str:
    texts = list(dict.fromkeys(filter(None, table.sheet.rows[line])))
    return " ".join(texts) if len(texts) <= CAPTION_CELLS else ""


def _essence(text: str) -> str:
    kept = BESIDE_THE_POINT.sub(" ", re.sub(ROUND_IN_TITLE.pattern, " ", text.replace("：", ":"), flags=re.IGNORECASE))
    return " ".join(kept.replace("（", " ").replace("）", " ").split()).strip("-_ ")


def _named_group(text: str) -> str:
    if stated := STATED.search(text):
        return stated[1]
    return label if GROUP_WORD.search(text) and not CAPTION.search(label := _essence(text)) else ""


def _any_title(text: str) -> str:
    is_other = CAPTION.search(text) or SUMS.fullmatch(text) or MATCH_TITLE.search(text) or PLAYOFF_WORD.search(text)
    return "" if is_other or round_in_title(text) or not any(map(str.isalpha, text)) else _essence(text)


def _label(tables: Sequence[SheetTable], label_in: Callable[[str], str]) -> list[str]:
    """It gives each row of data its label, and returns them all."""
    sheet, titled = None, ""
    for table in tables:
        if table.sheet is not sheet:
            sheet, titled = table.sheet, ""
        column = _group_column(table)
        of_sheet = label_in(table.sheet.name) if tables[0].sheet is not tables[-1].sheet else ""
        table.groups, stated = {}, ""
        titles = set(table.titles)
        for line in sorted((*titles, *table.lines)):
            caption = _caption(table, line)
            stated = table.text(line, column) or stated if line not in titles else stated
            if caption and (line in titles or _is_title(table, line, caption)):
                titled = label_in(caption) or titled
            elif line not in titles:
                table.groups[line] = " ".join(dict.fromkeys(filter(None, (titled or of_sheet, stated))))
    return list(dict.fromkeys(label for table in tables for label in table.groups.values()))


def _group_column(table: SheetTable) -> Column | None:
    """It returns under any heading, if its cells all name groups."""
    unknown = (column for column in table.columns if column.meaning == NOTHING)
    named = (c for c in unknown if (texts := set(table.values(c))) and all(map(GROUP_WORD.search, texts)))
    return next(chain(table.having(Field.GROUP), table.having(Field.GROUP, RED), named), None)


def _is_title(table: SheetTable, line: int, caption: str) -> bool:
    """It judges a row with few cells, which may also be a bye, or a game without units."""
    if len(set(table.sheet.rows[line]) - {""}) == 1 or _named_group(caption):
        return True
    return bool(round_in_title(plain(caption))) and not table.having(Field.ROUND)


def _shared_players(tables: Sequence[SheetTable], log: Log) -> Linked:
    """Labels that have someone in the same round are different events, with a namesake or a player in both."""
    pairings, _ = log.trial(lambda scratch: read_pairings([table.copy() for table in tables], scratch))
    if not pairings:
        return set(), set()
    rounds: dict[tuple[str, str], dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for pairing in pairings:
        for seat in filter(None, (pairing.red, pairing.black)):
            played = rounds[name_key(seat.name), unit_key(seat.unit)][pairing.group]
            played.update([pairing.round] if pairing.round and not pairing.playoff else [])
    pairs = [
        (one, other, bool(by_label[one] & by_label[other]))
        for by_label in rounds.values()
        for one, other in combinations(sorted(by_label), 2)
    ]
    clashes = {(one, other) for one, other, clash in pairs if clash}
    return {pairing.group for pairing in pairings}, {(one, other) for one, other, _ in pairs} - clashes


def _games_across(table: SheetTable, read: Callable[[SheetTable, Log], Draft], log: Log) -> Linked:
    """A column of age groups in one event has games across them. Groups that each count from 1 can't be read as one."""
    draft, findings = log.trial(lambda scratch: read(table.copy(), scratch))
    if draft is None:
        return set(table.groups.values() if any(finding.key in NUMBERS_CLASH for finding in findings) else ()), set()
    names = table.having(Field.NAME)
    by_source = {table.cell(line, column): label for line, label in table.groups.items() for column in names}
    label_of = {row.no: by_source.get(row.source, "") for row in draft.rows}
    return set(label_of.values()), {(label_of[own], label_of[other]) for own, other in meetings(draft)}
