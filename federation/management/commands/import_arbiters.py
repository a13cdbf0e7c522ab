from pathlib import Path
from typing import Any

from federation.imports.arbiters import ArbiterImporter
from federation.management.base import RegisterCommand


class Command(RegisterCommand):
    help = "Adds or updates arbiters from a CSV or spreadsheet file."

    def handle(self, file: Path, encoding: str, **options: Any) -> None:
        self.load(ArbiterImporter, file, encoding)
