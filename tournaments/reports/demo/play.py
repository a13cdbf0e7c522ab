"""This module invents an event's games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from federation.register.models import Player
from ratings.national.engine.records import System
from tournaments.crosstable.berger import berger
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Row, Team
from tournaments.crosstable.standings import ranks, team_standings

DRAW_RATE = 0.4
BOARDS = 4


class Hall:
    """Players are numbered from 1, in the order given."""

    def __init__(self, players: Sequence[Player], strengths: Mapping[int, int], random: Random) -> None:
        self.players, self.random = dict(enumerate(players, 1)), random
        self.strength = {no: strengths[player.pk] for no, player in self.players.items()}
        self.sides: dict[tuple[int, int], list[Side]] = defaultdict(list)
        self.scores = dict.fromkeys(self.players, 0)
        self.met: set[frozenset[int]] = set()
        self.rounds = 0

    def play(self, round: int, red: int, black: int, playoff: bool = False) -> int:
        """Returns Red's half points."""
        expected = 1 / (1 + 10 ** ((self.strength[black] - self.strength[red]) / 400))
        draws = 0 if playoff else DRAW_RATE * 2 * min(expected, 1 - expected)
        roll = self.random.random()
        score = 2 if roll < expected - draws / 2 else 1 if roll < expected + draws / 2 else 0
        side = Side(black, (Result.LOSS, Result.DRAW, Result.WIN)[score], "r", playoff)
        self.sides[red, round].append(side)
        self.sides[black, round].append(side.mirrored(red))
        self.scores[red] += score
        self.scores[black] += 2 - score
        self.met.add(frozenset((red, black)))
        self.rounds = max(self.rounds, round)
        return score

    def swiss(self, rounds: int) -> None:
        for round in range(1, rounds + 1):
            waiting = sorted(self.players, key=lambda no: (-self.scores[no], self.random.random()))
            while len(waiting) > 1:
                first = waiting.pop(0)
                second = next((no for no in waiting if frozenset((first, no)) not in self.met), waiting[0])
                waiting.remove(second)
                self.play(round, *((first, second) if round % 2 else (second, first)))
            for no in waiting:
                self.sides[no, round].append(Side(None, Result.WIN))

    def round_robin(self, boards: int = 1) -> None:
        """With several boards, each run of that many players is a team."""
        for round, pairs in enumerate(berger(len(self.players) // boards), 1):
            for home, away in pairs:
                for board in range(1, boards + 1):
                    red, black = (home - 1) * boards + board, (away - 1) * boards + board
                    self.play(round, *((red, black) if board % 2 else (black, red)))

    def knockout(self) -> dict[int, int]:
        left, placed = list(self.players), {}
        while len(left) > 1:
            round, winners = self.rounds + 1, []
            for one, other in zip(left[: len(left) // 2], reversed(left), strict=False):
                lead = self.play(round, one, other) - self.play(round, other, one)
                won = lead > 0 if lead else self.play(round, one, other, playoff=True) > 0
                winners.append(one if won else other)
                placed[other if won else one] = len(left) // 2 + 1
            left = winners
        return {**placed, left[0]: 1}

    def draft(self) -> Draft:
        rows = (
            Row(no, player.name, player.public_id, player.unit.name, cells=self._cells(no))
            for no, player in self.players.items()
        )
        return Draft(tuple(rows), self.rounds)

    def _cells(self, no: int) -> tuple[str, ...]:
        return tuple(write_cell(self.sides[no, round]) for round in range(1, self.rounds + 1))


def invent(
    system: System, players: Sequence[Player], strengths: Mapping[int, int], rounds: int, random: Random
) -> Draft:
    """`rounds` is for a Swiss."""
    hall, placed = Hall(players, strengths, random), None
    if system is System.SWISS:
        hall.swiss(rounds)
    elif system is System.KNOCKOUT:
        placed = hall.knockout()
    else:
        hall.round_robin(BOARDS if system is System.TEAM else 1)
    draft = hall.draft()
    placed = placed or ranks(draft, system)
    draft = replace(draft, rows=tuple(replace(row, rank=placed[row.no]) for row in draft.rows))
    if system is System.TEAM:
        draft = replace(draft, rows=tuple(replace(r, team=r.unit, board=(r.no - 1) % BOARDS + 1) for r in draft.rows))
        draft = replace(draft, teams=tuple(Team(team.name, team.rank) for team in team_standings(draft)))
    return draft
