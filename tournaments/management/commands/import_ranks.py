from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.imports.running import import_file
from federation.management import base
from federation.site.permissions import operator
from tournaments.placings.importers import RanksImporter


class Command(base.FileCommand):
    help = "Loads old results as ranks alone, for the points rankings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="", help="the event's, where the file has no such column")
        parser.add_argument("--end", default="", metavar="DAY", help="its last day, likewise")
        parser.add_argument("--level", default="", help="its level, likewise")
        parser.add_argument("--host", default="", metavar="UNIT", help="its host unit, likewise")
        parser.add_argument("--skip-unknown", action="store_true", help="leave out players who aren't registered")

    def handle(
        self, file: Path, encoding: str, name: str, end: str, level: str, host: str, skip_unknown: bool, **options: Any
    ) -> None:
        importer = RanksImporter(
            operator(), event=name, last_day=end, level=level, host=host, skips_unknown=skip_unknown
        )
        for message in import_file(importer, base.file_bytes(file, importer.max_bytes), encoding).messages():
            self.say(message)
