from argparse import ArgumentParser
from typing import Any

from ratings.exports import list_table
from ratings.management.base import ExportCommand


class Command(ExportCommand):
    help = "Prints a rating list as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--all", action="store_true", help="add rated players below the publication floor")

    def handle(self, name: str, revision: int | None, **options: Any) -> None:
        self.print_table(list_table(self.find(name, revision), below_floor=options["all"]))
