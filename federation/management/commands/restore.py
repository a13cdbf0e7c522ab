from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.backups.restoring import restore
from federation.management import base


class Command(base.Command):
    help = "Loads a backup into an empty installation, on SQLite or PostgreSQL."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        with self.progress_bar(file.name) as progress:
            manifest = restore(file, progress)
        self.say(_("Restored the backup of %s. Now run `dengji verify`.") % f"{manifest.made_at:%Y-%m-%d %H:%M} UTC")
