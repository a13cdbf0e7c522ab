"""A player's record has every approved event and every rated ladder game, whatever rating they moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models.fields.json import KeyTextTransform
from django.utils import timezone

from federation.register.models import Player
from federation.site.switches import is_on
from ratings.ladder import queries as ladder
from ratings.national.engine.records import DRAW, LOSS, WIN, PlayedGame
from ratings.pools.queries.players import with_aliases
from tournaments.crosstable.draft import Draft, Row, Scoring
from tournaments.crosstable.games import played_games, sides_of
from tournaments.events.models import DRAFT_JSON, Event, Report, Track
from tournaments.reports.models import Entrant

LADDER = "ladder"


@dataclass(frozen=True)
class Game:
    number: int  # the round, or the place among the day's ladder games
    opponent: int | None  # None under an alias
    colour: str
    score: int  # in half points
    ladder_sides: tuple[ladder.Side, ladder.Side] | None = None  # the player's own comes first


@dataclass(eq=False)
class Outing:
    """An outing is one event, or one day in a room of the ladder."""

    kind: str  # a track, or LADDER
    day: date
    name: str
    scoring: Scoring
    games: list[Game] = field(default_factory=list)
    entrant: Entrant | None = None

    @property
    def event(self) -> Event | None:
        return self.entrant.report.event if self.entrant else None

    def shown(self, opponent: Player | None) -> Player | None:
        """Only national events name a hidden player."""
        return opponent if opponent and (self.kind == Track.NATIONAL or not opponent.is_hidden) else None


@dataclass(frozen=True)
class Tally:
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def percent(self) -> int:
        score = WIN * self.won + DRAW * self.drawn
        return (100 * score + self.games) // (2 * self.games) if self.games else 0


def tally(outings: Iterable[Outing], colour: str = "") -> Tally:
    scores = Counter(game.score for each in outings for game in each.games if colour in ("", game.colour))
    return Tally(scores[WIN], scores[DRAW], scores[LOSS])


def outings_of(player: Player, with_aliased: bool, unmasked: bool) -> list[Outing]:
    """The latest comes first. An event under aliases needs `with_aliased`, and its opponents `unmasked`."""
    found = [*_ladder_days(player), *_events(player, with_aliased, unmasked)]
    return sorted(found, key=lambda each: each.day, reverse=True)


def opponents_in(outings: Iterable[Outing]) -> dict[int | None, Player]:
    """A record that has since been merged gives the one that was kept."""
    keys = {game.opponent for each in outings for game in each.games if game.opponent}
    found = Player.objects.filter(pk__in=keys).select_related("unit", "merged_into__unit")
    return {player.pk: player.kept for player in found}


def _events(player: Player, with_aliased: bool, unmasked: bool) -> Iterator[Outing]:
    own = set(with_aliases([player.pk])) if player.was_in_merge else {player.pk}
    found = Entrant.of_every_pool.filter(player__in=own, report__state=Report.State.APPROVED)
    found = found.exclude(report__event__sanction=Event.Sanction.VOIDED)
    found = found if with_aliased else found.filter(report__event__pseudonymous=False)
    entrants = list(
        found.select_related("report__event", "report__result")
        .defer("report__content", "report__findings", "report__conditions", "report__result__unplayed")
        .annotate(scoring=KeyTextTransform("scoring", "report__content"))
        .order_by("-report__event__last_day", "-report__event__first_day", "-report__event__code")
    )
    unrated = _unrated_games([each for each in entrants if each.report.result is None])
    for entrant in entrants:
        event, result = entrant.report.event, entrant.report.result
        outing = Outing(event.track, event.last_day, event.name, Scoring(entrant.scoring or Scoring.TWO), [], entrant)
        is_masked = event.pseudonymous and not unmasked
        for red, black, score, round, has_colours in result.games if result else unrated[entrant.pk]:
            if red in own or black in own:
                other, colour, scored = (black, "r", score) if red in own else (red, "b", WIN - score)
                outing.games.append(Game(round, None if is_masked else other, colour * has_colours, scored))
        outing.games.sort(key=lambda game: game.number)
        yield outing


def stored_rows(entrants: Sequence[Entrant]) -> dict[int, dict[int, Any]]:
    """A report may have thousands of rows, so they come unparsed, by report and number. `parsed` reads a few."""
    reports = Report.objects.filter(pk__in=[each.report_id for each in entrants]).values_list("pk", "content")
    return {pk: {row["no"]: row for row in content.get("rows", ())} for pk, content in reports}


def parsed(rows: dict[int, Any], numbers: Iterable[int | None]) -> tuple[Row, ...]:
    return DRAFT_JSON.validate_python({"rows": [rows[no] for no in numbers if no in rows]}).rows


def _unrated_games(entrants: Sequence[Entrant]) -> dict[int, list[PlayedGame]]:
    """An unrated event has no stored result, so its games are read from the report."""
    rows, games = stored_rows(entrants), {}
    for each in entrants:
        met = {side.opponent for own in parsed(rows[each.report_id], [each.no]) for _round, side in sides_of(own)}
        games[each] = played_games(Draft(parsed(rows[each.report_id], {each.no, *met})))
    numbers = {no for own in games.values() for game in own for no in game[:2]}
    others = Entrant.of_every_pool.filter(report__in=rows, no__in=numbers)
    key = {(report, no): player for report, no, player in others.values_list("report", "no", "player")}
    return {
        each.pk: [
            (key[each.report_id, red], key[each.report_id, black], score, round, has_colours)
            for red, black, score, round, has_colours in own
        ]
        for each, own in games.items()
    }


def _ladder_days(player: Player) -> list[Outing]:
    days: dict[tuple[int, date], list[tuple[ladder.Side, ladder.Side]]] = defaultdict(list)
    for game in ladder.rated_games(player.pk).select_related("room") if is_on("ladder") else ():
        days[game.room_id, timezone.localdate(game.started_at)].append(ladder.own_first(game, player.pk))
    return [
        Outing(
            LADDER,
            day,
            pairs[0][0].game.room.name,
            Scoring.ONE,
            [
                Game(number, theirs.member, own.colour, own.score or 0, (own, theirs))
                for number, (own, theirs) in enumerate(reversed(pairs), 1)
            ],
        )
        for (_room, day), pairs in days.items()
    ]
