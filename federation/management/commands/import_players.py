from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from federation.imports.players import PlayerImporter
from federation.management.base import RegisterCommand, day, period


class Command(RegisterCommand):
    help = "Adds or updates players from a CSV or spreadsheet file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--list", dest="opening_list", metavar="YYYY-MM", help="load the ratings as this list")
        parser.add_argument(
            "--changed-on", type=day, metavar="DAY", help="of the transfers and renames whose rows give no day"
        )

    def handle(self, file: Path, encoding: str, opening_list: str, changed_on: date | None, **options: Any) -> None:
        opening = period(opening_list) if opening_list else None
        self.load(PlayerImporter, file, encoding, opening_list=opening, changed_on=changed_on)
