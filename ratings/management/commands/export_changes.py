from typing import Any

from ratings.management.base import ExportCommand
from ratings.national.lists.exports import changes_table


class Command(ExportCommand):
    help = "Prints a list's change sheet as CSV."

    def handle(self, name: str, revision: int | None, **options: Any) -> None:
        self.print_table(changes_table(self.find(name, revision)))
