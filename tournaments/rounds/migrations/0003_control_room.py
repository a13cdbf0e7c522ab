from typing import Any

from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Published rounds keep the table numbers that their halls were given, and a team keeps its lot."""
    plays, rounds, starters = (apps.get_model("rounds", name).objects for name in ("Play", "Round", "Starter"))
    plays.filter(keeps_apart=True).update(rounds_apart=1)
    starters.filter(team_no__isnull=False).update(team_lot=models.F("lot"), lot=None)
    for play in plays.filter(is_from_files=False).select_related("section__event"):
        published = list(rounds.filter(play=play, is_published=True))
        for round in published:
            round.hall_tables = list(range(1, len(round.tables) + 1))
            round.save()
        play.hall_tables = max((round.hall_tables for round in published), default=[])
        play.is_ended = play.fills_report and not play.section.event.rounds and play.section.event.system == "swiss"
        play.save()


class Migration(migrations.Migration):
    dependencies = [
        ("rounds", "0002_empty_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="board",
            name="is_postponed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="play",
            name="annuls_early_leavers",
            field=models.BooleanField(
                default=False,
                verbose_name="Leave out of the standings the games of a player who withdraws with under half played",
            ),
        ),
        migrations.AddField(
            model_name="play",
            name="first_table",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="Number of the first table"),
        ),
        migrations.AddField(
            model_name="play",
            name="hall_tables",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="play",
            name="plays_for_third",
            field=models.BooleanField(default=False, verbose_name="A match for third place"),
        ),
        migrations.AddField(
            model_name="play",
            name="rounds_apart",
            field=models.PositiveSmallIntegerField(
                default=0, verbose_name="First rounds in which club-mates are kept apart"
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="hall_tables",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="published_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="starter",
            name="team_lot",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="The team’s place by playoff or lot"
            ),
        ),
        migrations.AddField(model_name="play", name="is_ended", field=models.BooleanField(default=False)),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
    ]
