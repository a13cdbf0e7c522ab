"""Django imports this before it migrates, which `serve`, `restore` and every upgrade begin with."""

from django.db.models.signals import pre_migrate

from federation.operations.hosting.database import require_unicode

pre_migrate.connect(require_unicode)
