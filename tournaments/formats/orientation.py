"""A game list states one side's result, and one side had Red. What the headings leave open, the file's own points
settle."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from federation.core.findings import Place, note
from tournaments.crosstable.cells import OTHER_COLOUR, OVER_THE_BOARD, Result
from tournaments.crosstable.draft import Scoring
from tournaments.formats.log import Choice, Log
from tournaments.formats.pairings import Pairing
from tournaments.formats.results import BLACK_WINS, RED_WINS, Outcome, outcome_of, score_in, side_named, words_of
from tournaments.formats.seats import Seat

# Whose side a result such as 2:0 or 胜 gives first.
LEFT, RED, RIGHT = "left", "red", "right"
# Whether 后胜 says that the player in Black's column won, or that the one named first had Black and won.
COLUMN, NAMED_FIRST = "column", "named-first"
CONVINCING, MARGIN = 0.75, 0.25


@dataclass(frozen=True)
class OrientedGame:
    """This is a pairing, read in one way. The outcome and the colour are those of its seat `red`, whatever that
    really had."""

    pairing: Pairing
    outcome: Outcome | None
    colour: str
    first: int  # the seat whose points a score gives first
    playoff: bool

    @property
    def winner(self) -> Seat | None:
        seats = (self.pairing.red, self.pairing.black)
        won = (seat for seat, result in zip(seats, self.outcome or (), strict=False) if result in WON)
        return next(won, None) if all(seats) else None


WON = (Result.WIN, Result.FORFEIT_WIN)
Fit = Callable[[list[OrientedGame]], float]  # the share of the file's own figures that a reading explains


def oriented(pairings: Sequence[Pairing], scoring: Scoring, fit: Fit | None, log: Log) -> list[OrientedGame]:
    games = [pairing for pairing in pairings if pairing.red and pairing.black]
    likely_firsts, likely_words = _likely_firsts(games), _likely_words(games, scoring)
    is_open = fit or "first" in log.answers or any(game.sides.left or game.sides.hints_at_black for game in games)
    firsts = (LEFT, RED, RIGHT) if is_open else likely_firsts[:1]
    readings = {first: _read(pairings, scoring, first, likely_words[0]) for first in firsts}
    first = _settle("first", readings, likely_firsts, fit, log)
    if not any(side_named(game.result) == "b" for game in games):
        chosen = readings[first]
    else:
        readings = {words: _read(pairings, scoring, first, words) for words in (COLUMN, NAMED_FIRST)}
        chosen = readings[_settle("colour-words", readings, likely_words, fit, log)]
    _say_colours(chosen, log)
    return chosen


def _likely_firsts(games: Sequence[Pairing]) -> list[str]:
    if any(game.sides.hints_at_black for game in games):
        return [LEFT, RED, RIGHT]
    if games and all(game.sides.is_own_format for game in games):
        return [RED]
    reads_as_sentence = all(game.sides.result_between and not re.search("[-0-9½]", game.result) for game in games)
    return [LEFT] if reads_as_sentence and not any(score_in(game.result) for game in games) else [LEFT, RED]


def _likely_words(games: Sequence[Pairing], scoring: Scoring) -> list[str]:
    unnamed = [game for game in games if not game.sides.names_colours]
    said = {(side_named(game.result), outcome_of(game.result, scoring)) for game in unnamed}
    of_black = {outcome for side, outcome in said if side == "b" and outcome and outcome[0] in OVER_THE_BOARD}
    if not of_black:
        return [COLUMN]
    # Nobody who always had Red on the left would need both 先负 and 后胜.
    if of_black != {BLACK_WINS} or ("r", BLACK_WINS) in said:
        return [NAMED_FIRST]
    is_doubtful = any(game.sides.are_teams or re.search("[后执]", words_of(game.result)) for game in unnamed)
    return [NAMED_FIRST, COLUMN] if is_doubtful else [COLUMN]


def _read(pairings: Sequence[Pairing], scoring: Scoring, first: str, words: str) -> list[OrientedGame]:
    return [_game(pairing, scoring, first, words) for pairing in pairings]


def _game(pairing: Pairing, scoring: Scoring, way: str, words: str) -> OrientedGame:
    sides, named, outcome = pairing.sides, side_named(pairing.result), outcome_of(pairing.result, scoring)
    first = {LEFT: sides.left, RED: 0, RIGHT: 1 - sides.left}[way] if sides.first is None else sides.first
    colour = pairing.colour
    if named in ("r", "b"):
        if not colour and words == NAMED_FIRST:
            colour = OTHER_COLOUR[named] if first else named
            if outcome and outcome[0] not in OVER_THE_BOARD and re.match("[红黑].?[弃缺未]", words_of(pairing.result)):
                outcome = None  # 黑弃权 doesn't say which of the two had Black
        colour = colour or "r"
        is_reversed = colour == "b"
    else:
        colour = colour or ("r" if sides.names_colours or not (sides.are_teams or words == NAMED_FIRST) else "")
        is_reversed = bool(first) and not named
    outcome = (outcome[1], outcome[0]) if outcome and is_reversed else outcome
    return OrientedGame(pairing, outcome, colour, first, pairing.playoff)


def _settle(key: str, readings: dict[str, list[OrientedGame]], likely: list[str], fit: Fit | None, log: Log) -> str:
    """Of the readings with different winners, it takes the one answered, or borne out by the figures, or alone
    likely."""
    if len(readings) == 1:
        return likely[0]
    distinct: dict[tuple[Seat | None, ...], str] = {}
    for value in (*likely, *readings):
        distinct.setdefault(tuple(game.winner for game in readings[value]), value)
    values = list(distinct.values())
    if len(values) == 1:
        return values[0]
    rivals = zip(readings[values[0]], readings[values[1]], strict=True)
    at, telling = next((at, one.pairing) for at, (one, other) in enumerate(rivals) if one.winner != other.winner)
    is_plain = telling.sides.names_colours and (
        key != "first" or not (telling.sides.left or telling.sides.hints_at_black)
    )
    chosen = None if key in log.answers else _borne_out(readings, values, fit) or _only(values, likely)
    if chosen is None:
        winners = {winner.name: value for value in reversed(values) if (winner := readings[value][at].winner)}
        choices = [Choice(value, name) for name, value in reversed(winners.items())]
        wording = "black_stands_first" if key == "first" and telling.sides.left else "ambiguous_winner"
        place = telling.sides.place if key == "first" else Place(telling.source)
        answer = log.answers.get(key, "")
        chosen = answer if answer in readings else log.ask(key, wording, choices, place, row=telling.text)
    if not (is_plain and chosen in likely) and (chosen != LEFT or telling.sides.left):
        log.assume(note(f"assumed.{chosen}", Place(telling.source)), key)
    return chosen


def _borne_out(readings: dict[str, list[OrientedGame]], values: list[str], fit: Fit | None) -> str | None:
    if fit is None:
        return None
    (best, value), (second, _), *_ = sorted(((fit(readings[value]), value) for value in values), reverse=True)
    return value if best >= CONVINCING and best - second >= MARGIN else None


def _only(values: list[str], likely: list[str]) -> str | None:
    return values[0] if sum(value in likely for value in values) == 1 else None


def _say_colours(games: list[OrientedGame], log: Log) -> None:
    guessed = [game for game in games if game.winner and not (game.pairing.sides.names_colours or game.pairing.colour)]
    colours = {game.colour for game in guessed}
    if guessed and "b" not in colours:
        shown = next((game for game in guessed if game.outcome != RED_WINS), guessed[0])
        log.assume(note("assumed.left_is_red" if "r" in colours else "assumed.no_colours", Place(shown.pairing.source)))
