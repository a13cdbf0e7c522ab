import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import ratings.ladder.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("federation", "0003_aliases_and_amendments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="ladder",
                        serialize=False,
                        to="federation.player",
                    ),
                ),
                ("chosen_start", models.SmallIntegerField(null=True)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("start", models.SmallIntegerField()),
                ("rating", models.IntegerField()),
                ("games", models.IntegerField(default=0)),
                ("is_placed", models.BooleanField(default=False)),
                ("last_order", models.BigIntegerField(default=0)),
                ("last_opponent", models.BigIntegerField(null=True)),
                ("red_lead", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=ratings.ladder.models.room_code, max_length=12, unique=True)),
                ("name", models.CharField(max_length=100, verbose_name="Name of the room")),
                ("is_site", models.BooleanField(default=False)),
                ("boards", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="Boards")),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("matched_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(blank=True, max_length=100)),
                ("board", models.PositiveSmallIntegerField(null=True)),
                ("red_seated", models.BigIntegerField()),
                ("black_seated", models.BigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("playing", "Being played"),
                            ("reported", "Awaiting confirmation"),
                            ("disputed", "Disputed"),
                            ("rated", "Rated"),
                            ("void", "Voided"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("score", models.SmallIntegerField(null=True)),
                ("reported_by", models.BigIntegerField(null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("order", models.BigIntegerField(null=True)),
                ("is_stale", models.BooleanField(default=False)),
                ("red_before", models.IntegerField(default=0)),
                ("red_after", models.IntegerField(default=0)),
                ("red_games", models.IntegerField(default=0)),
                ("black_before", models.IntegerField(default=0)),
                ("black_after", models.IntegerField(default=0)),
                ("black_games", models.IntegerField(default=0)),
                (
                    "rulebook",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="federation.rulebookversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="ladder.member",
                    ),
                ),
                ("rating", models.IntegerField()),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(
                condition=models.Q(("is_placed", True)), fields=["-rating", "player"], name="ladder_board"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="black",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ladder.member"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="red",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ladder.member"
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="organiser",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="room",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="games", to="ladder.room"
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="game",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="ladder.game"
            ),
        ),
        migrations.AddField(
            model_name="ticket",
            name="room",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="tickets", to="ladder.room"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["red", "order"], name="ladder_game_red_id_bdd49f_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["black", "order"], name="ladder_game_black_i_262d42_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["room", "state", "id"], name="ladder_game_room_id_bf4935_idx"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("is_stale", True)), fields=["order"], name="stale_ladder_games"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("room", "key"), name="game_once"
            ),
        ),
        migrations.AddIndex(
            model_name="ticket",
            index=models.Index(fields=["room", "game"], name="ladder_tick_room_id_fa1132_idx"),
        ),
    ]
