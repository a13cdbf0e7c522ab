from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.numbers import plain
from tournaments.crosstable.standings import standings
from tournaments.crosstable.tie_breaks import KEYS, SWISS_DEFAULT, columns
from tournaments.management.hall import HallCommand


class Command(HallCommand):
    help = "Prints the standings of a report file, worked out from its results."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--tie-breaks", default=",".join(SWISS_DEFAULT), metavar="KEY,…", help=", ".join(KEYS))
        parser.add_argument("--bye-opponent", choices=["zero", "lowest"], default="zero")

    def handle(self, file: Path, tie_breaks: str, bye_opponent: str, **options: Any) -> None:
        keys = list(dict.fromkeys(key for each in tie_breaks.split(",") if (key := each.strip().lower())))
        if unknown := [key for key in keys if key not in KEYS]:
            message = _("“%(key)s” is not a tie-break. They are: %(keys)s.")
            raise RefusalError(message % {"key": unknown[0], "keys": ", ".join(KEYS)})
        draft = replace(self.draft_in(file, options), bye_counts_lowest=bye_opponent == "lowest")
        lines = (
            (each.rank, each.row.no, each.row.name, *map(plain, (each.points, *each.values.values())))
            for each in standings(draft, keys)
        )
        self.print_table([("rank", "no", "name", "points", *columns(keys)), *lines])
