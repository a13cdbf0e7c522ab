from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from federation.management import base
from federation.rulebook.rules import Rulebook
from ratings.ladder.simulation import evenings, percentile, placement_errors
from ratings.pools.queries.players import rulebook_on

EVENINGS = {10: 200, 100: 20, 10_000: 1}  # by active players
NEWCOMERS = 10_000


class Command(base.Command):
    help = "Simulates the ladder under today's rulebook, and prints waits, rating gaps and placement errors as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, seed: int, **options: Any) -> None:
        rules = rulebook_on().rules
        self.print_table(_matching(rules, seed))
        self.stdout.write("")
        self.print_table(_placement(rules, seed))


def _matching(rules: Rulebook, seed: int) -> Iterator[Sequence[object]]:
    yield "players", "games", "wait_50", "wait_90", "wait_99", "gap_50", "gap_90", "gap_99", "over_normal", "rematches"
    for players, count in EVENINGS.items():
        waits, gaps, rematches = evenings(players, count, rules, seed)
        wide = sum(gap > rules.ladder_normal_gap for gap in gaps)
        figures = (percentile(values, percent) for values in (waits, gaps) for percent in (50, 90, 99))
        yield players, len(gaps), *figures, f"{wide / len(gaps):.1%}", f"{rematches / len(gaps):.1%}"


def _placement(rules: Rulebook, seed: int) -> Iterator[Sequence[object]]:
    yield "start", "games", "k_factor", "error_50", "error_90", "within_100"
    games, plain = rules.ladder_placement_games, replace(rules, ladder_placement_factor=1)
    for start in (None, *rules.ladder_starts):
        for count, book in ((0, rules), (games, plain), (games, rules), (30, rules)):
            errors = placement_errors(NEWCOMERS, count, start, book, seed)
            near = f"{sum(error <= 100 for error in errors) / len(errors):.0%}"
            spread = (percentile(errors, percent) for percent in (50, 90))
            yield start or "nearest", count, book.ladder_placement_factor, *spread, near
