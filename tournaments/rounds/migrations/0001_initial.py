from decimal import Decimal

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0002_competitions"),
        ("federation", "0009_clubs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "section",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="play",
                        serialize=False,
                        to="clubs.section",
                    ),
                ),
                (
                    "scoring",
                    models.CharField(
                        choices=[("2-1-0", "2-1-0"), ("1-0.5-0", "1-0.5-0"), ("3-1-0", "3-1-0")],
                        default="2-1-0",
                        max_length=10,
                        verbose_name="Scoring",
                    ),
                ),
                (
                    "first_round",
                    models.CharField(
                        choices=[
                            ("adjacent", "Neighbours: 1-2, 3-4"),
                            ("halves", "Top half against bottom half"),
                            ("fold", "First against last"),
                        ],
                        default="adjacent",
                        max_length=10,
                        verbose_name="Pairing of round 1",
                    ),
                ),
                ("keeps_apart", models.BooleanField(default=False, verbose_name="Keep club-mates apart in round 1")),
                ("tie_breaks", models.JSONField(default=list, verbose_name="Tie-breaks")),
                (
                    "bye_counts_lowest",
                    models.BooleanField(
                        default=False, verbose_name="A bye counts as the lowest score among opponents’ points"
                    ),
                ),
                (
                    "games",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "1"), (2, "2")], default=1, verbose_name="Games in a match"
                    ),
                ),
                ("boards", models.PositiveSmallIntegerField(default=4, verbose_name="Boards in a match")),
                ("teams_play_all", models.BooleanField(default=False, verbose_name="Every team plays every other")),
                ("is_from_files", models.BooleanField(default=False)),
                ("fills_report", models.BooleanField(default=False)),
                ("set_aside", models.JSONField(default=dict)),
                ("version", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("tables", models.JSONField()),
                ("as_paired", models.JSONField()),
                ("is_published", models.BooleanField(default=False)),
                (
                    "play",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="rounds.play"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Starter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("no", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=100)),
                ("public_id", models.CharField(blank=True, max_length=32)),
                ("unit", models.CharField(blank=True, max_length=100)),
                ("club", models.CharField(blank=True, max_length=100)),
                ("identity", models.CharField(blank=True, max_length=10)),
                ("sex", models.CharField(blank=True, max_length=1)),
                ("alias", models.CharField(blank=True, max_length=30)),
                ("team", models.CharField(blank=True, max_length=100)),
                ("team_no", models.PositiveIntegerField(null=True)),
                ("board", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="Board")),
                ("stated_rank", models.PositiveIntegerField(null=True)),
                ("is_withdrawn", models.BooleanField(default=False, verbose_name="Has withdrawn")),
                ("sits_out", models.JSONField(default=list, verbose_name="Sits out the rounds")),
                (
                    "adjustment",
                    models.DecimalField(
                        decimal_places=1, default=Decimal("0"), max_digits=4, verbose_name="Points given or taken"
                    ),
                ),
                (
                    "lot",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="Place by playoff or lot"),
                ),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="Note")),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="clubs.entry"
                    ),
                ),
                (
                    "play",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="starters", to="rounds.play"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.player"
                    ),
                ),
            ],
            options={
                "ordering": ["no"],
            },
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.PositiveSmallIntegerField()),
                ("game", models.PositiveSmallIntegerField(default=1)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "—"),
                            ("1-0", "Red won"),
                            ("=", "Drawn"),
                            ("0-1", "Black won"),
                            ("+/-", "Black forfeits"),
                            ("-/+", "Red forfeits"),
                            ("-/-", "Both forfeit"),
                        ],
                        max_length=3,
                        verbose_name="Result",
                    ),
                ),
                ("is_playoff", models.BooleanField(default=False)),
                ("colours_known", models.BooleanField(default=True)),
                ("red_fouls", models.PositiveSmallIntegerField(default=0, verbose_name="Red’s fouls")),
                ("black_fouls", models.PositiveSmallIntegerField(default=0, verbose_name="Black’s fouls")),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="boards", to="rounds.round"
                    ),
                ),
                (
                    "black",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rounds.starter"
                    ),
                ),
                (
                    "red",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rounds.starter"
                    ),
                ),
            ],
            options={
                "ordering": ["round__number", "table", "game"],
            },
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("play", "number"), name="round_number_once"),
        ),
        migrations.AddConstraint(
            model_name="starter",
            constraint=models.UniqueConstraint(fields=("play", "no"), name="start_number_once"),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(fields=("round", "table", "game"), name="board_once"),
        ),
    ]
