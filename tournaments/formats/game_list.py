"""A game list or a pairing sheet is read as a draft."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count

from federation.core.findings import Place, UnreadableError, error, note, warning
from federation.core.names import name_key
from tournaments.crosstable.cells import OTHER_COLOUR, Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import tally
from tournaments.formats.evidence import Evidence, Running, read_standings
from tournaments.formats.log import Log, check_round
from tournaments.formats.marks import value_in
from tournaments.formats.notation import with_signs_settled
from tournaments.formats.notes import with_game_notes
from tournaments.formats.orientation import OrientedGame, oriented
from tournaments.formats.pairings import Pairing, read_pairings
from tournaments.formats.results import BOTH_ABSENT, score_in
from tournaments.formats.scoring import result_of, scoring_of
from tournaments.formats.seating import Details, NamedPlayer, details, identify, team_boards
from tournaments.formats.table import SheetTable
from tournaments.formats.values import absence_in, is_given

BYE_WORTH = {Result.FORFEIT_WIN: Result.WIN, Result.FORFEIT_LOSS: Result.LOSS}
ONLY_SIGNS = re.compile(r"[-+:/ ]+")
Players = Mapping[Details, NamedPlayer]


def read_game_list(tables: Sequence[SheetTable], log: Log, standings: Sequence[SheetTable] = ()) -> Draft:
    log.layout = "game-list"
    pairings = read_pairings(tables, log)
    players = identify((seat for pairing in pairings for seat in (pairing.red, pairing.black) if seat), log)
    log.stop_on_errors()
    if not pairings:
        raise UnreadableError(error("no_players", tables[0].heading_place(tables[0].columns[0])))
    pairings = _with_rounds(pairings, players, log)
    scores = [score for p in pairings if p.red and p.black and (score := score_in(p.result))]
    scoring = scoring_of(scores, log)
    scorings = [scoring] if scores or "scoring" in log.answers else list(Scoring)
    evidence = Evidence(
        _running(pairings, players), [s for table in standings for s in read_standings(table)], scorings
    )

    def fit(games: list[OrientedGame]) -> float:
        return evidence.fit(_draft(games, players, scoring))

    games = list(with_game_notes(oriented(pairings, scoring, fit if evidence else None, log), log))
    draft = _with_teams(_draft(games, players, scoring), team_boards(pairings, players))
    draft = _with_fouls(draft, pairings, players)
    draft = with_signs_settled(draft, {p.source: p.result for p in pairings if ONLY_SIGNS.fullmatch(p.result)}.get, log)
    _warn_of_placeholders(draft, log)
    _warn_of_split_players(draft, log)
    return evidence.applied(draft, log) if evidence else draft


def _with_rounds(pairings: list[Pairing], players: Players, log: Log) -> list[Pairing]:
    """With no rounds at all, each game takes the first in which both players are free."""
    lacking = [pairing for pairing in pairings if not pairing.round]
    if not lacking:
        return pairings
    if len(lacking) < len(pairings):
        raise UnreadableError(error("missing_round.games", Place(lacking[0].source)))
    busy: dict[NamedPlayer, set[int]] = defaultdict(set)
    placed = []
    for pairing in pairings:
        rounds = [busy[players[details(seat)]] for seat in (pairing.red, pairing.black) if seat]
        taken = set().union(*rounds)
        round = max(taken) if pairing.playoff and taken else next(round for round in count(1) if round not in taken)
        check_round(round, pairing.source)
        for own in rounds:
            own.add(round)
        placed.append(replace(pairing, round=round))
    log.assume(note("rounds_laid_out.games", Place(pairings[-1].source)))
    return placed


def _running(pairings: Sequence[Pairing], players: Players) -> Running:
    running: dict[int, dict[int, Decimal]] = defaultdict(dict)
    for pairing in pairings:
        for seat in (pairing.red, pairing.black):
            if seat and seat.points is not None and not pairing.playoff:
                running[players[details(seat)].no][pairing.round] = seat.points
    return running if any(any(rounds.values()) for rounds in running.values()) else {}


def _draft(games: Sequence[OrientedGame], players: Players, scoring: Scoring) -> Draft:
    entered = {player: NamedPlayer(player.seat, player.no) for player in players.values()}
    for game in games:
        pairing = game.pairing
        red, black = (entered[players[details(seat)]] if seat else None for seat in (pairing.red, pairing.black))
        if red and black:
            _enter_game(game, red, black)
        elif player := red or black:
            _enter(pairing, player, _bye(game, scoring))
    rounds = max(game.pairing.round for game in games)
    rows = [_row(player, rounds) for player in sorted(entered.values(), key=lambda player: player.no)]
    return Draft(tuple(rows), rounds, scoring)


def _enter_game(game: OrientedGame, red: NamedPlayer, black: NamedPlayer) -> None:
    for index, (own, other, colour) in enumerate(((red, black, game.colour), (black, red, OTHER_COLOUR[game.colour]))):
        if game.outcome:
            _enter(game.pairing, own, write_cell([Side(other.no, game.outcome[index], colour, game.playoff)]))
        else:
            _enter(game.pairing, own, f"{other.no}{colour or ':'}?{game.pairing.result}{'p' * game.playoff}")


def _bye(game: OrientedGame, scoring: Scoring) -> str:
    """It is worth what the word for the missing opponent says, unless the result says otherwise."""
    pairing = game.pairing
    seat = 0 if pairing.red else 1
    value: Result | None = None
    if score := score_in(pairing.result):
        own, other = score if seat == game.first else score[::-1]
        value = result_of(own, scoring) or (Result.WIN if own > other else None)
    elif not is_given(pairing.result) or (absence_in(pairing.result) is not None and "分" not in pairing.result):
        value = pairing.absence
    elif isinstance(points := value_in(pairing.result), Decimal):
        value = result_of(points, scoring) or (Result.DRAW if points * 2 == 1 else None)
    elif game.outcome:
        value = game.outcome[seat] or pairing.absence
    if value is None:
        return f"bye?{pairing.result}"
    if pairing.absence is Result.FORFEIT_WIN and value in (Result.WIN, Result.FORFEIT_WIN):
        return write_cell([Side(None, Result.FORFEIT_WIN)])
    if pairing.absence is Result.PENDING and (value is Result.LOSS or game.outcome == BOTH_ABSENT):
        return ""
    return write_cell([Side(None, BYE_WORTH.get(value, value))])


def _enter(pairing: Pairing, player: NamedPlayer, side: str) -> None:
    player.games[pairing.round] += filter(None, [side])
    player.sources.setdefault(pairing.round, pairing.source)
    if pairing.note:
        player.notes.append(f"R{pairing.round}: {pairing.note}")


def _row(player: NamedPlayer, rounds: int) -> Row:
    seat = player.seat
    return Row(
        no=player.no,
        name=seat.name,
        id=seat.id,
        unit=seat.unit,
        cells=tuple("; ".join(player.games[round]) for round in range(1, rounds + 1)),
        note="; ".join(dict.fromkeys(player.notes)),
        team=seat.team,
        source=seat.source,
        cell_sources=tuple(player.sources.get(round, seat.source) for round in range(1, rounds + 1)),
    )


def _with_fouls(draft: Draft, pairings: Sequence[Pairing], players: Players) -> Draft:
    fouls: Counter[int] = Counter()
    for seat in (seat for pairing in pairings for seat in (pairing.red, pairing.black) if seat and seat.fouls):
        fouls[players[details(seat)].no] += seat.fouls
    return replace(draft, rows=tuple(replace(row, fouls=fouls[row.no]) for row in draft.rows))


def _with_teams(draft: Draft, boards: Mapping[int, int] | None) -> Draft:
    """Individual events call a player's unit 团体 or 代表队 too, and their 台次 is only a table's number."""
    if boards is None:
        return replace(draft, rows=tuple(replace(row, team="") if row.team == row.unit else row for row in draft.rows))
    return replace(draft, rows=tuple(replace(row, board=boards.get(row.no)) for row in draft.rows))


def _warn_of_placeholders(draft: Draft, log: Log) -> None:
    """No list of words for a missing opponent is complete. But such a one has no unit, and always loses."""
    homeless = [row for row in draft.rows if not (row.unit or row.id)]
    if len(homeless) * 4 < len(draft.rows):
        for row in homeless:
            won, drawn, lost = tally(row)
            if lost and not (won or drawn):
                log.add(warning("doubtful_player", row.place()))


def _warn_of_split_players(draft: Draft, log: Log) -> None:
    """Real namesakes play in the same rounds."""
    first: dict[str, Row] = {}
    for row in draft.rows:
        twin = first.setdefault(name_key(row.name), row)
        if twin is not row and not row.id and not any(map(all, zip(row.cells, twin.cells, strict=True))):
            log.add(warning("split_player", row.place(), unit=row.unit, other=twin.unit))
