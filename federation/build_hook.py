"""This module makes the wheel whole: compiled catalogues, and the templates and guides inside the package."""

from pathlib import Path
from runpy import run_path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _write(catalogue: Catalog, folder: Path) -> None:
    (folder / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    with (folder / "LC_MESSAGES" / "django.mo").open("wb") as compiled:
        write_mo(compiled, catalogue)


class WholeWheel(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        locale = root / "federation" / "locale"
        with (locale / "zh_Hans" / "LC_MESSAGES" / "django.po").open("rb") as source:
            catalogue = read_po(source)
        _write(catalogue, locale / "zh_Hans")
        # The package can't be imported while it is being built.
        to_traditional = run_path(str(root / "federation" / "core" / "traditional.py"))["to_traditional"]
        for message in catalogue:
            message.string = to_traditional(message.string)
        _write(catalogue, locale / "zh_Hant")
        if version != "editable":
            build_data["force_include"][str(root / "templates")] = "federation/templates"
            build_data["force_include"][str(root / "docs" / "guides")] = "federation/guides"
