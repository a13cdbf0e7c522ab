from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from federation.imports.running import import_file
from federation.management import base
from federation.register.models import Sex
from federation.site.permissions import operator
from ratings.imported_lists import services as imported_lists
from ratings.imported_lists.importers import OldListImporter


class Command(base.FileCommand):
    help = "Publishes a list from before the site's own, as history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--on", type=base.day, required=True, help="the day on which it took effect")
        parser.add_argument("--sex", choices=Sex.values, default="", help="for a file that doesn't say")
        parser.add_argument("--source", default="", help="where it was published")

    @transaction.atomic
    def handle(self, file: Path, on: date, sex: str, source: str, encoding: str, **options: Any) -> None:
        importer = OldListImporter(operator(), day=on, source=source, sex=sex)
        for message in import_file(importer, base.file_bytes(file, importer.max_bytes), encoding).messages():
            self.say(message)
        new = importer.old_list
        self.say(f"{_('Not in the register')}: {new.entries.filter(player=None, suggested=None).count()}")
        if doubtful := new.entries.exclude(suggested=None).count():
            self.say(
                _("Doubtful rows: %s. They are linked to nobody until you confirm them under Old lists.") % doubtful
            )
        imported_lists.publish(operator(), new)
