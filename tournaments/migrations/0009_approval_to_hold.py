from typing import Any

from django.db import migrations, models

ACTIONS = {
    "Applied for a sanction": "Applied for an approval to hold",
    "Granted a sanction": "Granted an approval to hold",
    "Refused a sanction": "Refused an approval to hold",
    "Sanctioned a grade event": "Approved a grade competition",
    "Saved an open event's announcement": "Saved a competition",
}
MESSAGES = {
    "%(event)s awaits a decision on its sanction.": "%(event)s awaits its approval to hold.",
    "%(event)s has lost its sanction, and will not be rated.": "%(event)s has lost its approval to hold, and will not be rated.",
    "%(event)s is sanctioned.": "%(event)s is approved to be held.",
    "The sanction of %(event)s was refused: %(reason)s": "The approval to hold %(event)s was refused: %(reason)s",
}


def reword(apps: Any, schema_editor: Any) -> None:
    """The log and the notices store their English wording, which is the key to its translation."""
    for old, new in ACTIONS.items():
        apps.get_model("federation", "AuditEntry")._base_manager.filter(action=old).update(action=new)
    for old, new in MESSAGES.items():
        apps.get_model("federation", "Notice").objects.filter(message=old).update(message=new)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_track_replaces_flags"),
        ("federation", "0024_uploads"),
    ]

    operations = [
        migrations.RunPython(reword),
        migrations.AlterField(
            model_name="event",
            name="sanction",
            field=models.CharField(
                choices=[
                    ("applied", "Awaiting approval to hold"),
                    ("granted", "Approved to be held"),
                    ("refused", "Approval to hold refused"),
                    ("withdrawn", "Application withdrawn"),
                    ("called_off", "Called off"),
                    ("voided", "Voided"),
                ],
                default="applied",
                max_length=10,
            ),
        ),
    ]
