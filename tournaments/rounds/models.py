"""These rows hold a section while it is being played, and make the report's draft."""

from decimal import Decimal

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.register.models import Player
from ratings.national.closing.digests import digest
from ratings.national.engine.records import System
from tournaments.competitions.models import Entry, Section
from tournaments.crosstable.draft import Scoring
from tournaments.events.models import Event
from tournaments.pairing.records import Method, Pair

METHODS = {
    Method.ADJACENT.value: _("Neighbours: 1-2, 3-4"),
    Method.HALVES.value: _("Top half against bottom half"),
    Method.FOLD.value: _("First against last"),
}


class Play(models.Model):
    """It says how one section is paired and ranked."""

    section = models.OneToOneField(Section, models.PROTECT, primary_key=True, related_name="play")
    scoring = models.CharField(
        _("Scoring"), max_length=10, choices={s.value: s.value for s in Scoring}, default="2-1-0"
    )
    first_round = models.CharField(_("Pairing of round 1"), max_length=10, choices=METHODS, default="adjacent")
    rounds_apart = models.PositiveSmallIntegerField(_("First rounds in which club-mates are kept apart"), default=0)
    tie_breaks = models.JSONField(_("Tie-breaks"), default=list)  # empty for the system's default
    bye_counts_lowest = models.BooleanField(
        _("A bye counts as the lowest score among opponents’ points"), default=False
    )
    games = models.PositiveSmallIntegerField(_("Games in a match"), choices={1: "1", 2: "2"}, default=1)
    boards = models.PositiveSmallIntegerField(_("Boards in a match"), default=4)
    teams_play_all = models.BooleanField(_("Every team plays every other"), default=False)
    plays_for_third = models.BooleanField(_("A match for third place"), default=False)
    annuls_early_leavers = models.BooleanField(
        _("Leave out of the standings the games of a player who withdraws with under half played"), default=False
    )
    first_table = models.PositiveSmallIntegerField(_("Number of the first table"), null=True, blank=True)

    hall_tables = models.JSONField(default=list)  # the numbers of the tables that it has taken
    is_from_files = models.BooleanField(default=False)  # another program pairs it
    fills_report = models.BooleanField(default=False)  # from the last result on, the draft follows every change
    is_ended = models.BooleanField(default=False)  # by the arbiter, before its planned rounds
    set_aside = models.JSONField(default=dict)  # the results of undone rounds, until the same boards are published
    empty_seats = models.JSONField(default=list)  # the numbers of those who have left a round robin or a knockout
    version = models.PositiveIntegerField(default=0)  # counts the changes

    def __str__(self) -> str:
        return str(self.event)

    def get_absolute_url(self) -> str:
        return reverse("live_section", args=[self.pk])

    @property
    def desk_url(self) -> str:
        return reverse("play", args=[self.pk])

    @property
    def event(self) -> Event:
        return self.section.event

    @property
    def system(self) -> System:
        return System(self.event.system)

    @property
    def is_for_teams(self) -> bool:
        return self.system is System.TEAM

    @property
    def pairs_as(self) -> System:
        if self.is_for_teams:
            return System.ROUND_ROBIN if self.teams_play_all else System.SWISS
        return self.system


class Starter(models.Model):
    """This is a player with a start number. It is named as a report's row is."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="starters")
    no = models.PositiveIntegerField()
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=100)
    public_id = models.CharField(max_length=32, blank=True)
    unit = models.CharField(max_length=100, blank=True)
    club = models.CharField(max_length=100, blank=True)
    identity = models.CharField(max_length=10, blank=True)
    sex = models.CharField(max_length=1, blank=True)
    alias = models.CharField(max_length=30, blank=True)
    team = models.CharField(max_length=100, blank=True)
    team_no = models.PositiveIntegerField(null=True)
    board = models.PositiveSmallIntegerField(_("Board"), null=True, blank=True)
    stated_rank = models.PositiveIntegerField(null=True)  # by another program's file

    is_withdrawn = models.BooleanField(_("Has withdrawn"), default=False)
    sits_out = models.JSONField(_("Sits out the rounds"), default=list)
    adjustment = models.DecimalField(_("Points given or taken"), max_digits=4, decimal_places=1, default=Decimal(0))
    lot = models.PositiveSmallIntegerField(_("Place by playoff or lot"), null=True, blank=True)
    team_lot = models.PositiveSmallIntegerField(_("The team’s place by playoff or lot"), null=True, blank=True)
    note = models.CharField(_("Note"), max_length=500, blank=True)

    class Meta:
        ordering = ["no"]
        constraints = [models.UniqueConstraint(fields=["play", "no"], name="start_number_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_proposed(self) -> bool:
        """It says whether the player was entered as a newcomer, and is not in the register yet."""
        return self.entry is not None and self.entry.player_id is None

    def plays_in(self, round: int) -> bool:
        return not self.is_withdrawn and round not in self.sits_out


class Round(models.Model):
    """Until it is published, it is only its pairs, and only the arbiters see it."""

    play = models.ForeignKey(Play, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # By table: Red's and Black's start or team numbers. A knockout keeps an empty table's place as null.
    tables = models.JSONField()
    as_paired = models.JSONField()  # before any change by hand
    is_published = models.BooleanField(default=False)
    published_at = models.DateTimeField(null=True)
    # The hall's number for each of `tables`, or null for a bye. Another program's rounds have none.
    hall_tables = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["play", "number"], name="round_number_once")]

    def __str__(self) -> str:
        return f"{self.play} · {self.number}"

    @property
    def checksum(self) -> str:
        """It ensures that what is published is what was seen."""
        return digest([self.pk, self.tables])

    def hall_table(self, table: int) -> int | None:
        return self.hall_tables[table - 1] if table <= len(self.hall_tables) else None

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(*table) for table in self.tables if table]


class Board(models.Model):
    """This is one game, or a bye. A table holds several in a team match or a knockout."""

    class Outcome(models.TextChoices):
        PENDING = "", "—"
        RED = "1-0", _("Red won")
        DRAW = "=", _("Drawn")
        BLACK = "0-1", _("Black won")
        BLACK_ABSENT = "+/-", _("Black forfeits")
        RED_ABSENT = "-/+", _("Red forfeits")
        BOTH_ABSENT = "-/-", _("Both forfeit")

    PLAYED = (Outcome.RED, Outcome.DRAW, Outcome.BLACK)

    round = models.ForeignKey(Round, models.CASCADE, related_name="boards")
    table = models.PositiveSmallIntegerField()
    game = models.PositiveSmallIntegerField(default=1)
    red = models.ForeignKey(Starter, models.CASCADE, related_name="+")
    # Without one, the outcome is what the round is worth to `red`: a bye, or a forfeit against an empty chair.
    black = models.ForeignKey(Starter, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(_("Result"), max_length=3, choices=Outcome, blank=True)
    is_playoff = models.BooleanField(default=False)
    is_postponed = models.BooleanField(default=False)  # a late entry's game, added to a round that had begun
    colours_known = models.BooleanField(default=True)
    red_fouls = models.PositiveSmallIntegerField(_("Red’s fouls"), default=0)
    black_fouls = models.PositiveSmallIntegerField(_("Black’s fouls"), default=0)

    class Meta:
        ordering = ["round__number", "table", "game"]
        constraints = [models.UniqueConstraint(fields=["round", "table", "game"], name="board_once")]

    def __str__(self) -> str:
        return f"{self.round} · {self.red} – {self.black or ''}"

    @property
    def is_against_empty_chair(self) -> bool:
        return self.black_id is None and self.outcome == self.Outcome.BLACK_ABSENT
