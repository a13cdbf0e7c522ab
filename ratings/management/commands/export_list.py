from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from ratings.management.base import ExportCommand
from ratings.national.lists.exports import list_table
from ratings.pools.exports import pool_table
from ratings.pools.models import POOLS
from ratings.pools.services.rating import replay


class Command(ExportCommand):
    help = "Prints a rating list, or an open pool such as open-rapid, as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--all", action="store_true", help="add rated players below the publication floor")

    def handle(self, name: str, revision: int | None, **options: Any) -> None:
        if name not in POOLS:
            self.print_table(list_table(self.find(name, revision), below_floor=options["all"]))
        elif revision is None:
            replay.finish()
            self.print_table(pool_table(name))
        else:
            raise RefusalError(_("An open pool has no revisions."))
