from argparse import ArgumentParser

from federation.management.base import RegisterCommand, day


class Command(RegisterCommand):
    help = "Adds or updates players from a CSV or spreadsheet file."
    kind = "players"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--list", dest="opening_list", metavar="YYYY-MM", help="load the ratings as this list")
        parser.add_argument(
            "--changed-on", type=day, metavar="DAY", help="of the transfers and renames whose rows give no day"
        )
