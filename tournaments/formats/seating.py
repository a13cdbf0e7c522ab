"""A game list names each player again in every game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import mode

from federation.core.findings import Place, error
from federation.core.names import name_key, unit_key
from tournaments.formats.log import Log, check_players
from tournaments.formats.pairings import Pairing
from tournaments.formats.seats import Seat

Details = tuple[str, str, str, int | None]


@dataclass(eq=False)
class NamedPlayer:
    seat: Seat  # the first that gives the most details
    no: int = 0
    games: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    sources: dict[int, str] = field(default_factory=dict)
    boards: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def details(seat: Seat) -> Details:
    return seat.name, seat.unit, seat.id, seat.number


def identify(seats: Iterable[Seat], log: Log) -> dict[Details, NamedPlayer]:
    """An ID decides; otherwise name and unit do. A detail left out of some rows is made up from the others."""
    distinct: dict[Details, Seat] = {}
    for seat in seats:
        distinct.setdefault(details(seat), seat)
    players: dict[Details, NamedPlayer] = {}
    by_id: dict[str, NamedPlayer] = {}
    by_name: dict[str, list[NamedPlayer]] = defaultdict(list)
    count = 0
    for seat in sorted(distinct.values(), key=lambda seat: (not seat.id, not seat.number, not seat.unit)):
        namesakes = by_name[name_key(seat.name)]
        if seat.id:
            matches = [by_id[seat.id]] if seat.id in by_id else []
        else:
            matches = [player for player in namesakes if _may_be(seat, player.seat)]
        if not matches:
            matches = [NamedPlayer(seat)]
            namesakes += matches
            by_id[seat.id] = matches[0]
            check_players(count := count + 1)
        elif matches[0] not in namesakes:
            other = matches[0].seat
            log.add(error("id_of_two_names", Place(seat.source), id=seat.id, name=seat.name, other=other.name))
        elif len(matches) > 1:
            log.add(error("unclear_namesake", Place(seat.source), name=seat.name))
        players[details(seat)] = matches[0]
    ordered = {key: players[key] for key in distinct}
    _number(list(dict.fromkeys(ordered.values())))
    return ordered


def _may_be(seat: Seat, known: Seat) -> bool:
    same_unit = not seat.unit or unit_key(seat.unit) == unit_key(known.unit)
    return same_unit and (not seat.number or not known.number or seat.number == known.number)


def _number(players: list[NamedPlayer]) -> None:
    """It goes by the file's start numbers if everyone has their own, else in order of appearance."""
    stated = {player.seat.number for player in players}
    usable = None not in stated and len(stated) == len(players)
    for position, player in enumerate(players, 1):
        player.no = (player.seat.number or 0) if usable else position


def team_boards(pairings: Sequence[Pairing], players: Mapping[Details, NamedPlayer]) -> dict[int, int] | None:
    """It returns each player's usual board, where the file states boards. None unless the games make up matches
    between teams."""
    matches: dict[tuple[int, str], list[tuple[Seat, Seat, int | None]]] = defaultdict(list)
    for pairing in pairings:
        if pairing.red and pairing.black and not pairing.playoff:
            for own, other in ((pairing.red, pairing.black), (pairing.black, pairing.red)):
                if own.team:
                    matches[pairing.round, own.team].append((own, other, pairing.board))
    if len(matches) > 2 and all(len({details(own) for own, *_ in games}) == 1 for games in matches.values()):
        return None  # an individual event with one player from each unit
    if not matches or any(len({other.team for _, other, _ in games} - {""}) > 1 for games in matches.values()):
        return None
    # Tables may be numbered through the hall, and not from 1 in each match.
    highest = max((board or 0 for games in matches.values() for *_, board in games), default=0)
    by_table = len(matches) > 2 and highest > max(map(len, matches.values()))
    boards: dict[int, list[int]] = defaultdict(list)
    for games in matches.values():
        stated = sorted(board for *_, board in games if board)
        for own, _, board in games:
            if board:
                boards[players[details(own)].no].append(stated.index(board) + 1 if by_table else board)
    return {no: mode(found) for no, found in boards.items()}
