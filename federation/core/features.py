"""Each feature is a package with the same file names. This module lists the features and imports their parts."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from django.conf import settings

# The lowest comes first, and a feature imports only those before it. `pyproject.toml` has import-linter check that.
FEATURES = {
    "federation": "core audit jobs site register rulebook accounts discipline imports setup privacy operations web",
    "ratings": "national imported_lists pools ladder rankings",
    "tournaments": (
        "crosstable checks pairing formats events reports placings competitions families entering rounds "
        "hall payments prizes printouts notices records corrections"
    ),
    "titles": "rules norms awards applications certificates grades statistics",
}
PACKAGES = [f"{app}.{feature}" for app, features in FEATURES.items() for feature in features.split()]
# These register nothing, and importing them has effects of its own.
NOT_IMPORTED = {"management", "migrations", "urls", "workbook_process"}


def modules_named(name: str) -> list[str]:
    """This gives the dotted name of each feature's module of that name, in the order of the features."""
    return [f"{package}.{name}" for package in PACKAGES if find_spec(f"{package}.{name}")]


def connect_receivers() -> None:
    """Receivers run in the order of their connection, so a lower feature hears of a change before a higher one."""
    for module in modules_named("receivers"):
        import_module(module)


@cache
def import_features() -> None:
    """Decorators run on import. This waits for a registry's first use, so that a short command starts quickly."""
    root = settings.PACKAGE.parent
    for package in PACKAGES:
        for path in sorted(root.joinpath(*package.split(".")).rglob("[a-z]*.py")):
            parts = path.relative_to(root).with_suffix("").parts
            if NOT_IMPORTED.isdisjoint(parts):
                import_module(".".join(parts))
