"""An empty database gets today's tables at once, which is ten times as quick as every migration in turn.

A test holds the two ways equal. So a migration that seeds rows is named `…_defaults.py`, with an `add_defaults`.
"""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


def _model(app: str, name: str) -> type[Model]:
    return apps.get_model(app, "PointsTable" if name == "Table" else name)


def add_defaults() -> None:
    for app in apps.get_app_configs():
        for path in sorted(Path(app.path).glob("migrations/*_defaults.py")):
            import_module(f"{app.name}.migrations.{path.stem}").add_defaults(SimpleNamespace(get_model=_model), None)


def create() -> None:
    """In one transaction."""
    migrations, applied = MigrationLoader(None).disk_migrations, MigrationRecorder.Migration
    names = {*migrations, *(old for each in migrations.values() for old in each.replaces)}
    with connection.schema_editor() as editor:
        editor.create_model(applied)
        for model in apps.get_models():
            editor.create_model(model)
        applied.objects.bulk_create(applied(app=app, name=name) for app, name in sorted(names))
        add_defaults()
