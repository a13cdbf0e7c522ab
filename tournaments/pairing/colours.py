"""These rules decide who has Red (docs/reference/competitions.md). A history is a string of r and b, for the games over
the board."""

from functools import lru_cache

from tournaments.pairing.records import Contender, Pair

MAX_RUNNING = MAX_AHEAD = 2


def balance(history: str) -> int:
    """It returns Reds less Blacks."""
    return history.count("r") - history.count("b")


def is_fault(history: str, colour: str) -> bool:
    """It says whether this colour would be the third running, or leave one colour three ahead."""
    return history.endswith(colour * MAX_RUNNING) or abs(balance(history + colour)) > MAX_AHEAD


def due(history: str) -> str:
    """It returns the colour had less often, or else the one not had last. Empty before a first game."""
    if balance(history):
        return "b" if balance(history) > 0 else "r"
    return {"r": "b", "b": "r", "": ""}[history[-1:]]


def faults(red: str, black: str) -> int:
    return is_fault(red, "r") + is_fault(black, "b")


@lru_cache(maxsize=100_000)
def colour_cost(one: str, other: str) -> tuple[int, bool]:
    """For a board, it gives its fewest faults, and whether both are due the same colour."""
    return min(faults(one, other), faults(other, one)), bool(due(one)) and due(one) == due(other)


def coloured(one: Contender, other: Contender, round: int) -> Pair:
    def claim_against_red(red: Contender, black: Contender) -> tuple[int, int, bool, int]:
        latest = zip(reversed(red.colours), reversed(black.colours), strict=False)
        had_red_last = next((own == "r" for own, theirs in latest if own != theirs), False)
        return faults(red.colours, black.colours), balance(red.colours), had_red_last, red.no if round % 2 else -red.no

    red, black = min((one, other), (other, one), key=lambda pair: claim_against_red(*pair))
    return Pair(red.no, black.no)
