from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.management import base
from federation.operations.backups.writing import back_up
from federation.site.permissions import operator


class Command(base.Command):
    help = "Writes one archive of the database, the uploads and the secret key. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as dengji.zip")

    def handle(self, file: Path, **options: Any) -> None:
        with self.progress_bar(file.name) as progress:
            back_up(operator(), file, progress)
        self.say(_("The backup is in %s. It holds personal data and the secret key, so keep it private.") % file)
