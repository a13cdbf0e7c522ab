"""This module reads FIDE's Tournament Report File, whose fields stand in fixed columns."""

import re
from dataclasses import replace

from federation.core.findings import Place, UnreadableError, error, note, warning
from federation.core.names import tidy
from federation.core.tables.dates import read_date
from federation.core.tables.sheet import spans
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Row, Scoring, Team
from tournaments.formats.extras import padded
from tournaments.formats.log import Log, check_players, check_round, excerpt
from tournaments.formats.scoring import scoring_by_totals
from tournaments.formats.trf_points import SCORING_RECORDS, stated_scoring, with_assigned_points, with_requested_byes
from tournaments.formats.trf_teams import TEAM_RECORDS, StatedTeam, check_team_records
from tournaments.formats.values import number_in, points_in, sex_in

NAME_END, GAMES_START, GAME_WIDTH = 47, 91, 10
# What follows the name: rating, federation, ID, birth date, points, rank, games.
TAIL = re.compile(r".{6}(?P<federation>.{3}) (?P<id>.{11}) .{10}(?P<points>.{5}) (?P<rank>.{4})  (?P<games>.*)")
GAME = re.compile(r"( *[0-9]* *) ([wbr -]) (.)  ")
TEAM = re.compile(r"(.{1,32}?) {2,}([0-9][0-9 ]*)")
TEAM_NAME_END = 40
# What follows a team's name in record 310: nickname, strength, match points, game points, rank, members.
TEAM_TAIL = re.compile(
    r" .{5} [ 0-9]{6} (?P<match_points>[ 0-9.-]{6}) (?P<game_points>[ 0-9.-]{6}) "
    r"(?P<rank>[ 0-9]{3})(?P<members>(?:  [ 0-9]{3}[0-9][ 0-9]*)?)"
)
START = re.compile(r"^ *(?:001 [ 0-9]{3}[0-9] [^\t\n]{20}|012 [^\t\n]*$)", re.MULTILINE)
# Comments, which other programs pass over, carry what the format has no field for.
UNIT = re.compile(r"### unit +([0-9]{1,4}) (.*)")
EVENT = re.compile(rf"### scoring ({'|'.join(map(re.escape, Scoring))}) rounds ([0-9]{{1,4}})")

COLOURS = {"w": "r", "r": "r", "b": "b"}
SIGNS = {result.value or " ": result for result in Result}
# W and L are results of games that ended before both had moved.
RESULTS = {**SIGNS, "½": Result.DRAW, "w": Result.FORFEIT_WIN, "l": Result.FORFEIT_LOSS}
BYES = {**SIGNS, "u": Result.WIN, "f": Result.WIN, "h": Result.DRAW, "z": Result.LOSS}


def is_trf(text: str) -> bool:
    return bool(START.search(text.replace("\r", "\n")))


def read_trf(text: str, log: Log) -> Draft:
    log.layout = "trf"
    lines = [line.strip().replace("\xa0", " ") for line in re.split(r"\r\n?|\n", text)]
    check_players(sum(line.startswith("001") for line in lines))
    scoring, bye = stated_scoring(lines, log)
    rows = _players(lines, bye, log)
    log.stop_on_errors()
    if not rows:
        raise UnreadableError(error("no_players"))
    has_teams = any(line.startswith(("013", "310")) for line in lines)
    for number, line in enumerate(() if has_teams else lines, 1):
        if line.startswith("240") and line[3:].strip():
            with_requested_byes(rows, line, Place(str(number)), log)
    event, unused, teams = None, [], []
    for index, line in enumerate(lines):
        place = Place(str(index + 1))
        if line.startswith("013"):
            spaced = TEAM.fullmatch(line[4:])
            name, members = spaced.groups() if spaced else (line[4:36], line[36:])
            _enter_team(tidy(name), members, rows, place, log)
        elif line.startswith("310"):
            teams += _ranked_team(line, rows, place, log)
        elif line.startswith(TEAM_RECORDS) and (has_teams or line.startswith(("320", "330"))):
            continue  # these are checked once all the boards are known
        elif line.startswith("299"):
            with_assigned_points(rows, line, scoring or Scoring.ONE, place, log)
        elif (unit := UNIT.fullmatch(line)) and int(unit[1]) in rows:
            rows[int(unit[1])] = replace(rows[int(unit[1])], unit=tidy(unit[2]))
        elif stated := EVENT.fullmatch(line):
            event = Scoring(stated[1]), int(stated[2])
            check_round(event[1], place.cell)
        elif line[3:].strip() and not line.startswith(("001", "240", *SCORING_RECORDS)):
            _check_header(line, len(rows), place, log)
            unused.append(index)
    if unused:
        log.add(note("unused_rows", rows=spans(unused), text=excerpt(lines[index] for index in unused)))
    ranks = tuple(Team(team.name, team.rank) for team in teams)
    draft = padded(Draft(tuple(rows.values()), teams=ranks), max(len(row.cells) for row in rows.values()))
    if event:
        draft = _in_own_points(padded(draft, event[1]), event[0])
    else:
        draft = _without_unpaired_rounds(draft)
        draft = replace(draft, scoring=scoring or scoring_by_totals(draft.rows, Scoring.ONE, log))
    if has_teams or any(line.startswith(("320", "330")) for line in lines):
        check_team_records(draft, teams, lines, log)
    return draft


def _without_unpaired_rounds(draft: Draft) -> Draft:
    """A file made for pairing the next round already has that round's absences."""
    paired = (round for row in draft.rows for round, cell in enumerate(row.cells, 1) if re.match(r"[0-9?]", cell))
    last = max(paired, default=draft.rounds)
    return replace(draft, rows=tuple(replace(row, cells=row.cells[:last]) for row in draft.rows), rounds=last)


def _players(lines: list[str], bye: Result, log: Log) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for number, line in enumerate(lines, 1):
        if not line.startswith("001"):
            continue
        place = Place(str(number))
        if (row := _player(line, bye, place.cell)) is None:
            log.add(error("misaligned_line", place, text=excerpt([" ".join(line.split())])))
        elif not row.name:
            log.add(error("nameless_row", place, text=excerpt([" ".join(line.split())])))
        elif rows.setdefault(row.no, row) is not row:
            log.add(error("repeated_number", place, number=row.no, other=rows[row.no].source))
    return rows


def _name_ends(line: str, column: int) -> list[int]:
    """Programs pad a Chinese name by its characters, its bytes or its width, so each is tried."""
    ends = (len(line.encode(code, "replace")[:column].decode(code, "ignore")) for code in ("utf-8", "gb18030"))
    return list(dict.fromkeys([column, *(() if line.isascii() else ends)]))


def _player(line: str, bye: Result, source: str) -> Row | None:
    rows = [row for end in _name_ends(line, NAME_END) if (row := _player_with_name_to(end, line, bye, source))]
    return min(rows, key=lambda row: (sum("?" in cell for cell in row.cells), row.total is None), default=None)


def _player_with_name_to(end: int, line: str, bye: Result, source: str) -> Row | None:
    tail = TAIL.fullmatch(line[end:].ljust(GAMES_START - NAME_END))
    if tail is None or (no := number_in(line[3:9])) is None:
        return None
    points, rank = tail["points"].strip(), tail["rank"].strip().lstrip("0")
    if (points and points_in(points) is None) or (rank and number_in(rank) is None):
        return None
    games = tail["games"]
    cells = [_cell(games[start : start + GAME_WIDTH], bye) for start in range(0, len(games), GAME_WIDTH)]
    while cells and not cells[-1]:
        cells.pop()
    check_round(len(cells), source)
    return Row(
        no=no,
        name=tidy(line[14:end]),
        id="" if tail["id"].strip() == "0" else tail["id"].strip(),
        unit=tail["federation"].strip(),
        rank=number_in(rank),
        cells=tuple(cells),
        total=points_in(points),
        sex=sex_in(line[9:10]) or "",
        source=source,
    )


def _cell(text: str, bye: Result) -> str:
    game = GAME.fullmatch(text.lower().ljust(GAME_WIDTH))
    if game is None:
        return "" if text.strip() == "-" else f"?{text.strip()}"
    opponent, colour, sign = number_in(game[1]), COLOURS.get(game[2], ""), game[3]
    if opponent is None:
        return write_cell([Side(None, bye if sign == "u" else BYES[sign])]) if sign in BYES else f"?{text.strip()}"
    if sign not in RESULTS:
        return f"{opponent}{colour or ':'}?{sign.upper()}"
    return write_cell([Side(opponent, RESULTS[sign], colour)])


def _ranked_team(line: str, rows: dict[int, Row], place: Place, log: Log) -> list[StatedTeam]:
    for end in _name_ends(line, TEAM_NAME_END):
        if tail := TEAM_TAIL.fullmatch(line[end:]):
            _enter_team(name := tidy(line[8:end]), tail["members"], rows, place, log)
            for board, number in enumerate(map(int, tail["members"].split()), 1):
                if number in rows and rows[number].team == name:
                    rows[number] = replace(rows[number], board=board)
            match_points, game_points = (points_in(tail[key].strip()) for key in ("match_points", "game_points"))
            rank = number_in(tail["rank"].strip())
            return [StatedTeam(number_in(line[3:8].strip()), name, rank, match_points, game_points, place)]
    log.add(error("misaligned_line", place, text=excerpt([" ".join(line.split())])))
    return []


def _enter_team(name: str, members: str, rows: dict[int, Row], place: Place, log: Log) -> None:
    for text in members.split():
        row = rows.get(number_in(text) or 0)
        if row is None or row.team not in ("", name):
            log.add(warning("ignored_value.member", place, text=excerpt([text]), team=name))
        else:
            rows[row.no] = replace(row, team=name)


def _check_header(line: str, players: int, place: Place, log: Log) -> None:
    code, text = line[:3], line[3:].strip()
    if code in ("042", "052"):
        try:
            read_date(text)
        except UnreadableError:
            log.add(warning("header_date", place, text=excerpt([text])))
    elif code == "062" and (stated := number_in(text)) and stated != players:
        log.add(warning("player_count_differs", place, stated=stated, counted=players))


def _in_own_points(draft: Draft, scoring: Scoring) -> Draft:
    """The file's totals count 1 and ½, and can't be turned into 3-1-0."""
    convertible = scoring.win == 2 * scoring.draw
    rows = (
        replace(row, total=row.total * scoring.win if convertible and row.total is not None else None)
        for row in draft.rows
    )
    return replace(draft, rows=tuple(rows), scoring=scoring)
