"""A merge used to revoke one of two awards of a title. That award now stays with the alias, unrevoked."""

from django.apps.registry import Apps
from django.db import migrations


def restore_awards(apps: Apps, schema_editor: object) -> None:
    merges, awards, players = (
        apps.get_model(name).objects for name in ("corrections.Merge", "federation.Award", "federation.Player")
    )
    for merge in merges.all():
        players.filter(pk__in=[merge.kept_id, merge.duplicate_id]).update(was_in_merge=True)
        for award in awards.filter(pk__in=[] if merge.undone_at else merge.set_aside):
            still_held = awards.filter(player=award.player_id, title=award.title_id, revoked_on=None).exists()
            restored = {"revoked_on": None, "revocation_reason": ""} if still_held else {}
            awards.filter(pk=award.pk).update(player=merge.duplicate_id, **restored)


class Migration(migrations.Migration):
    dependencies = [("corrections", "0002_listings_and_reasons"), ("federation", "0006_merges_and_reasons")]
    operations = [migrations.RunPython(restore_awards, migrations.RunPython.noop)]
