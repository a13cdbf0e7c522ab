"""The quick tests make their tables from the models, to save migrating. This adds the default rows.

A migration that seeds rows is therefore named `…_defaults.py`, and has an `add_defaults`.
"""

from importlib import import_module
from pathlib import Path

from django.apps import apps

from tests import old_models


def add_defaults():
    for app in apps.get_app_configs():
        for path in sorted(Path(app.path).glob("migrations/*_defaults.py")):
            import_module(f"{app.name}.migrations.{path.stem}").add_defaults(old_models, None)
