"""A game list or a pairing sheet as a draft."""

import re
from collections.abc import Sequence
from decimal import Decimal
from statistics import mode

from federation.findings import Place, UnreadableError, error, warning
from tournaments.formats.log import Log
from tournaments.formats.marks import value_in
from tournaments.formats.pairings import Pairing, read_pairings
from tournaments.formats.results import outcome_of, score_in
from tournaments.formats.scoring import result_of, scoring_of
from tournaments.formats.seating import Player, details, identify
from tournaments.formats.table import Table
from tournaments.formats.values import is_bye
from tournaments.report.cells import OVER_THE_BOARD, Result, Side, write_cell
from tournaments.report.draft import Draft, Row, Scoring

FORFEIT_NOTE = re.compile(r"[弃棄][权權]|缺席|未到|forfeit|walkover|no.show", re.IGNORECASE)
BYE_WORTH = {Result.PENDING: Result.WIN, Result.FORFEIT_WIN: Result.WIN, Result.FORFEIT_LOSS: Result.LOSS}


def read_game_list(tables: Sequence[Table], log: Log) -> Draft:
    log.layout = "game-list"
    pairings = read_pairings(tables, log)
    players = identify((seat for pairing in pairings for seat in (pairing.red, pairing.black) if seat), log)
    log.stop_on_errors()
    if not pairings:
        raise UnreadableError(error("no_players", tables[0].heading_place(tables[0].columns[0])))
    scoring = scoring_of([score for p in pairings if p.red and p.black and (score := score_in(p.result))], log)
    for pairing in pairings:
        red, black = (players[details(seat)] if seat else None for seat in (pairing.red, pairing.black))
        if red and black:
            _enter_game(pairing, red, black, scoring, log)
        elif player := red or black:
            _enter(pairing, player, _bye(pairing, scoring))
    rounds = max(pairing.round for pairing in pairings)
    rows = [_row(player, rounds) for player in sorted(set(players.values()), key=lambda player: player.no)]
    return Draft(tuple(rows), rounds, scoring)


def _enter_game(pairing: Pairing, red: Player, black: Player, scoring: Scoring, log: Log) -> None:
    outcome = outcome_of(pairing.result, scoring)
    for index, (own, other, colour) in enumerate(((red, black, "r"), (black, red, "b"))):
        if outcome:
            _enter(pairing, own, write_cell([Side(other.no, outcome[index], colour, pairing.playoff)]))
        else:
            _enter(pairing, own, f"{other.no}{colour}?{pairing.result}{'p' * pairing.playoff}")
    if outcome and outcome[0] in OVER_THE_BOARD and FORFEIT_NOTE.search(pairing.note):
        log.add(warning("forfeit_in_note", Place(pairing.source), result=pairing.result, note=pairing.note))


def _bye(pairing: Pairing, scoring: Scoring) -> str:
    """Worth a win, unless the result says otherwise."""
    seat = 0 if pairing.red else 1
    value = Result.WIN if is_bye(pairing.result) else None
    if score := score_in(pairing.result):
        value = result_of(score[seat], scoring) or (Result.WIN if score[seat] > score[1 - seat] else None)
    elif outcome := outcome_of(pairing.result, scoring):
        value = outcome[seat]
    elif isinstance(points := value_in(pairing.result), Decimal):
        value = result_of(points, scoring)
    return f"bye?{pairing.result}" if value is None else write_cell([Side(None, BYE_WORTH.get(value, value))])


def _enter(pairing: Pairing, player: Player, side: str) -> None:
    player.games[pairing.round].append(side)
    player.sources.setdefault(pairing.round, pairing.source)
    if pairing.board:
        player.boards.append(pairing.board)
    if pairing.note:
        player.notes.append(f"R{pairing.round}: {pairing.note}")


def _row(player: Player, rounds: int) -> Row:
    seat = player.seat
    return Row(
        no=player.no,
        name=seat.name,
        id=seat.id,
        unit=seat.unit,
        cells=tuple("; ".join(player.games[round]) for round in range(1, rounds + 1)),
        note="; ".join(dict.fromkeys(player.notes)),
        team=seat.team,
        board=mode(player.boards) if seat.team and player.boards else None,  # without teams it is only a table's number
        source=seat.source,
        cell_sources=tuple(player.sources.get(round, seat.source) for round in range(1, rounds + 1)),
    )
