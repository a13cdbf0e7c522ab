"""A field's size decides which systems can give it a winner."""

from typing import NamedTuple

from ratings.national.engine.records import System
from tournaments.pairing.tables import knockout_rounds

LARGEST_ROUND_ROBIN = 8
SPARE_ROUNDS = 2  # beyond those that find a winner, so that the next places are sorted too


class Format(NamedTuple):
    system: System
    rounds: int


def suggested(players: int, system: System, rounds: int | None) -> Format | None:
    """There is no suggestion where the announced system and rounds suit the field."""
    all_play_all = players + players % 2 - 1
    if players < 2 or system in (System.TEAM, System.KNOCKOUT):
        return None
    if all_play_all <= (rounds or LARGEST_ROUND_ROBIN - 1):
        return None if system is System.ROUND_ROBIN else Format(System.ROUND_ROBIN, all_play_all)
    if system is System.ROUND_ROBIN and not rounds:
        return None
    fewest = knockout_rounds(players)
    if system is System.SWISS and rounds and rounds >= fewest:
        return None
    return Format(System.SWISS, rounds if rounds and rounds >= fewest else min(fewest + SPARE_ROUNDS, all_play_all - 1))
