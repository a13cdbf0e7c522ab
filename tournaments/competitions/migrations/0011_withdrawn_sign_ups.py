from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Exists, F, OuterRef


def mark_withdrawn(apps: Apps, schema_editor: object) -> None:
    """A request that was taken back was stored as a refused one, and only the audit log says who did it."""
    by_its_sender = apps.get_model("federation", "AuditEntry").objects.filter(
        subject_type__in=["clubs.certificate", "clubs.signuprequest"],
        subject_id=OuterRef("pk"),
        actor=OuterRef("user"),
        action="Refused or took back a grade certificate",
    )
    refused = apps.get_model("clubs", "SignupRequest").objects.filter(state="refused")
    refused.filter(Exists(by_its_sender)).update(state="withdrawn", reason="")


def record_side_effects(apps: Apps, schema_editor: object) -> None:
    """The values that earlier verifications replaced are unknown, so undoing one empties what it gave."""
    side_effect = apps.get_model("federation", "SideEffect")
    verified = apps.get_model("clubs", "SignupRequest").objects.filter(state="verified")
    for kind in ("guardian", "club"):
        given = verified.filter(**{kind: F(f"player__{kind}")}).order_by("-pk").values_list("pk", "player", kind)
        earliest = {player: (key, value) for key, player, value in given if value}
        side_effect.objects.bulk_create(
            side_effect(cause=f"clubs.signuprequest:{key}", kind=kind, player_id=player, new=str(value))
            for player, (key, value) in earliest.items()
        )


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0022_side_effects"),
        ("clubs", "0010_declined_requests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="signuprequest",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Awaiting verification"),
                    ("verified", "Verified"),
                    ("refused", "Not accepted"),
                    ("withdrawn", "Withdrawn"),
                ],
                db_index=True,
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.RunPython(mark_withdrawn, migrations.RunPython.noop),
        migrations.RunPython(record_side_effects, migrations.RunPython.noop),
    ]
