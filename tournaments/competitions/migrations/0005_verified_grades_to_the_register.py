"""A verified grade was a field of the pools' profile. It becomes an award, like every other grade."""

from typing import Any

from django.db import migrations


def record_awards(apps: Any, schema_editor: object) -> None:
    awards = apps.get_model("federation", "Award").objects
    certificates = apps.get_model("clubs", "Certificate").objects
    profiles = apps.get_model("pools", "Profile").objects.filter(certified__isnull=False)
    for profile in profiles.select_related("player", "certified"):
        player = profile.player.merged_into_id or profile.player_id
        verified = certificates.filter(player=profile.player_id, state="verified", grade__isnull=False)
        # The lowest first, so that correcting a wrong one leaves the grade that was verified before it.
        for grade in [*(each.grade for each in verified.order_by("grade__level")), profile.certified]:
            if not awards.filter(player=player, revoked_on=None, title__level__gte=grade.level).exists():
                verified.filter(grade=grade).update(
                    award=awards.create(player_id=player, title=grade, basis="register")
                )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_families"), ("pools", "0001_initial")]
    run_before = [("pools", "0002_one_home_for_a_grade")]
    operations = [migrations.RunPython(record_awards)]
