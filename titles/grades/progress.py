"""An amateur sees the grade, the next step, the open ratings, and what a running event still needs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone

from federation.register.models import Award, Player, Title
from federation.register.queries import titles as title_queries
from federation.register.queries.titles import awards_held, held_today, titles_by_code
from ratings.national.engine.records import System
from ratings.national.models import ListEntry
from ratings.national.queries import published_revisions
from ratings.pools.models import Rating
from titles.grades import queries
from titles.grades.services.proposals import held_at_start
from titles.rules import promotions as rules
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Draft
from tournaments.crosstable.games import sides_of
from tournaments.events.models import Event, Track


def is_amateur(player: Player) -> bool:
    """No master, and never on a national list or in a national event. It is kept with this instance of the player."""
    if "_is_amateur" not in vars(player):
        vars(player)["_is_amateur"] = (
            all(title_queries.is_grade(award.title) for award in held_today(player))
            and not ListEntry.objects.filter(revision__in=published_revisions(), player=player).exists()
            and not player.entries.filter(report__event__track=Track.NATIONAL).exists()
        )
    return bool(vars(player)["_is_amateur"])


@dataclass(frozen=True)
class Standing:
    player: Player
    awards: list[Award]  # the highest first
    steps: list[tuple[Decimal, Title]]  # the percentages that lead on
    ratings: list[Rating]

    @property
    def grade(self) -> Title | None:
        return self.awards[0].title if self.awards else None


def standings(players: Sequence[Player]) -> list[Standing]:
    today, awards, ratings = timezone.localdate(), defaultdict(list), defaultdict(list)
    for award in awards_held(today).filter(player__in=players).select_related("title").order_by("-title__level"):
        awards[award.player_id].append(award)
    for rating in Rating.objects.filter(player__in=players).order_by("-pool"):
        ratings[rating.player_id].append(rating)
    table, levels, titles = queries.table_on(today).table, queries.levels(), titles_by_code()

    def steps(held: list[Award]) -> list[tuple[Decimal, Title]]:
        found = rules.steps_from(held[0].title.code if held else "", table, levels)
        return [(step.percent, titles[step.earns]) for step in found]

    return [Standing(each, awards[each.pk], steps(awards[each.pk]), ratings[each.pk]) for each in players]


@dataclass(frozen=True)
class Outlook:
    is_large_enough: bool
    games_short: int  # over the board
    games_left: int
    reached: Title | None
    within_reach: list[tuple[Decimal, Title]]  # the points still needed for each higher grade


def outlooks(event: Event, draft: Draft, players: Mapping[int, int | None], planned_rounds: int) -> dict[int, Outlook]:
    """It runs during the event, by row number. A player who is not in the register yet has no key, and no grade."""
    assert event.grades_up_to
    table, levels, titles = queries.table_on(event.first_day).table, queries.levels(), titles_by_code()
    held = held_at_start(event, [key for key in players.values() if key])
    scores, found = rules.scores(draft, System(event.system)), {}
    rounds, games_left = _rounds_and_games_left(event, draft, planned_rounds)
    for no, key in players.items():
        score, left, grade = scores[no], games_left[no], held.get(key or 0)
        needs: dict[Title, Decimal] = {}
        for step, code in rules.open_steps(grade.code if grade else "", event.grades_up_to.code, table, levels):
            needs.setdefault(titles[code], rules.points_for(step, rounds, draft.scoring) - score.points)
        found[no] = Outlook(
            is_large_enough=len(draft.rows) >= table.least_players and rounds >= table.least_rounds,
            games_short=max(rules.games_needed(rounds, table) - score.played, 0),
            games_left=left,
            reached=next((title for title, more in reversed(needs.items()) if more <= 0), None),
            within_reach=[(more, title) for title, more in needs.items() if 0 < more <= left * score.win],
        )
    return found


def _rounds_and_games_left(event: Event, draft: Draft, planned_rounds: int) -> tuple[int, dict[int, int]]:
    sides = {row.no: [side for _round, side in sides_of(row) if not side.playoff] for row in draft.rows}
    if event.system == System.ROUND_ROBIN:
        rounds = (len(draft.rows) - 1) * (2 if event.double else 1)
        return rounds, {
            no: rounds - sum(side.opponent is not None and side.result is not Result.PENDING for side in own)
            for no, own in sides.items()
        }
    paired = max((round for row in draft.rows for round, _side in sides_of(row)), default=0)
    rounds = max(planned_rounds, paired)
    return rounds, {
        no: rounds - paired + sum(side.result is Result.PENDING for side in own) for no, own in sides.items()
    }
