from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.imports.table import MAX_BYTES
from federation.management import base
from federation.site.permissions import operator
from tournaments.placings.services import archive


class Command(base.Command):
    help = "Loads old results as ranks alone, for the points rankings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="the event's, where the file has no such column")
        parser.add_argument("--end", default="", metavar="DAY", help="its last day, likewise")
        parser.add_argument("--level", default="", help="its level, likewise")
        parser.add_argument("--host", default="", metavar="UNIT", help="its host unit, likewise")
        parser.add_argument("--skip-unknown", action="store_true", help="leave out players who aren't registered")

    def handle(
        self, file: Path, name: str, end: str, level: str, host: str, skip_unknown: bool, **options: Any
    ) -> None:
        defaults = {"event": name, "last_day": end, "level": level, "host": host}
        outcome = archive.load(operator(), base.file_bytes(file, MAX_BYTES), defaults, skip_unknown)
        for warning in outcome.warnings:
            self.say(warning)
        self.say(_("Events loaded: %s.") % len(outcome.events))
