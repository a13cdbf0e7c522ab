"""Claims that still wait become sign-up requests, which are now the one way to ask for a link to a player."""

from typing import Any

from django.db import migrations


def move_waiting_claims(apps: Any, _editor: Any) -> None:
    requests = apps.get_model("clubs", "SignupRequest").objects
    waiting = apps.get_model("federation", "Claim").objects.filter(state="pending")
    for claim in waiting.select_related("player").order_by("pk"):
        player = claim.player
        request = requests.create(
            user_id=claim.user_id,
            name=player.name,
            sex=player.sex,
            unit_id=player.unit_id,
            stated_id=player.public_id,
            remarks=claim.proof,
        )
        requests.filter(pk=request.pk).update(sent_at=claim.created_at)
    # The audit log and the records of merges name these rows, so they stay.
    waiting.update(state="ended")


class Migration(migrations.Migration):
    dependencies = [("clubs", "0012_entry_imports"), ("federation", "0025_shared_players")]

    operations = [migrations.RunPython(move_waiting_claims, migrations.RunPython.noop)]
