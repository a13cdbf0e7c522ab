"""An archive's tables are as its migrations left them, which need not be as this version's models have them."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]


def models_after(loader: MigrationLoader, migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    state = loader.project_state([each for each in migrations if each in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}
