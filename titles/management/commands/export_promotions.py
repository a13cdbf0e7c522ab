from argparse import ArgumentParser
from typing import Any

from federation.management import base
from titles.grades.exports import promotions_table
from titles.grades.queries import event_with_code


class Command(base.Command):
    help = "Prints an event's promotions, proposed or awarded, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="the event's code")

    def handle(self, code: str, **options: Any) -> None:
        self.print_table(promotions_table(event_with_code(code)))
