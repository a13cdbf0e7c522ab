from typing import Any

from federation.management import base
from titles.norms.exports import norms_table


class Command(base.Command):
    help = "Prints every norm that stands, expired ones too, as CSV."

    def handle(self, **options: Any) -> None:
        self.print_table(norms_table())
