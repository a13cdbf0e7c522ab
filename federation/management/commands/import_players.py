from argparse import ArgumentParser

from federation.management.base import RegisterCommand


class Command(RegisterCommand):
    help = "Adds or updates players from a CSV or spreadsheet file."
    kind = "players"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--list", dest="opening_list", metavar="YYYY-MM", help="load the ratings as this list")
