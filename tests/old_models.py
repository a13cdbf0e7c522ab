"""Today's models under the names that released migrations use, so that a test can run a migration's function."""

from types import SimpleNamespace

from django.apps import apps
from django.db.models import F, Q

RENAMED = {
    ("clubs", "Certificate"): "SignupRequest",
    ("clubs", "Meeting"): "Competition",
    ("rankings", "Table"): "PointsTable",
    ("ratings", "Entry"): "ListEntry",
}
FORMER_FIELDS = {"Event": {"is_open": Q(track="open")}, "Section": {"meeting": F("competition")}}


def get_model(app, name):
    model = apps.get_model(app, RENAMED.get((app, name), name))
    return SimpleNamespace(objects=model.objects.annotate(**FORMER_FIELDS[name])) if name in FORMER_FIELDS else model
