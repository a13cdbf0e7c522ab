"""Makes the wheel whole: compiled catalogues, and the templates and guides inside the package."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WholeWheel(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root).glob("*/locale/*/LC_MESSAGES/*.po"):
            with catalogue.open("rb") as source, catalogue.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(source))
        if version != "editable":
            build_data["force_include"][str(Path(self.root, "templates"))] = "federation/templates"
            build_data["force_include"][str(Path(self.root, "docs", "guides"))] = "federation/guides"
