"""Audit rows and the records of merges name models by their labels, so they follow the renamed models."""

from typing import Any

from django.db import migrations

RENAMED = {
    "clubs.Certificate": "clubs.SignupRequest",
    "clubs.Meeting": "clubs.Competition",
    "corrections.Seal": "corrections.Checksum",
    "rankings.Table": "rankings.PointsTable",
    "ratings.Entry": "ratings.ListEntry",
    "titles.Doubt": "titles.TitleReview",
    "titles.Reckoning": "titles.NormCalculation",
}


def rename_labels(apps: Any, schema_editor: object) -> None:
    entries = apps.get_model("federation", "AuditEntry")._base_manager
    for old, new in RENAMED.items():
        entries.filter(subject_type=old.lower()).update(subject_type=new.lower())
    for model in (apps.get_model("federation", "Unit"), apps.get_model("corrections", "Merge")):
        for key, moved in model._base_manager.values_list("pk", "moved"):
            if moved:
                renamed = [[RENAMED.get(label, label), *rest] for label, *rest in moved]
                model._base_manager.filter(pk=key).update(moved=renamed)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0009_plain_names"),
        ("corrections", "0005_plain_names"),
        ("federation", "0021_hidden_days_of_awards"),
    ]

    operations = [migrations.RunPython(rename_labels)]
