from collections.abc import Iterable
from dataclasses import dataclass

from federation.core.numbers import with_half
from federation.register.models import Title
from federation.rulebook.rules import Rulebook
from titles.norms import queries
from titles.norms.models import Announcement
from titles.rules.standards import Standard, percent, standard_score, titles_at_stake
from tournaments.events.models import Event

GAME_COUNTS_SHOWN = 12
USUAL_GAMES = 13


@dataclass(frozen=True)
class StandardRow:
    title: Title
    standard: Standard
    rate: str
    scores: list[str]


@dataclass(frozen=True)
class ScoreTable:
    """These are each title's standard score for each number of games."""

    games: range
    lines: list[StandardRow]


def score_table(standards: Iterable[Standard], most_games: int, rules: Rulebook) -> ScoreTable:
    titles, most = queries.norm_titles(), max(most_games, rules.norm_games)
    games = range(max(rules.norm_games, most - GAME_COUNTS_SHOWN + 1), most + 1)

    def scores(standard: Standard) -> list[str]:
        return [with_half(standard_score(standard.rate, count, rules)) if standard.rate else "—" for count in games]

    return ScoreTable(games, [StandardRow(titles[s.title], s, percent(s.rate), scores(s)) for s in standards])


def event_table(event: Event, standards: Iterable[Standard], players: int) -> ScoreTable:
    if event.system == "round-robin":
        most = (players - 1) * (2 if event.double else 1)
    elif event.system == "knockout":
        most = max(2 * (event.rounds or 0), USUAL_GAMES)
    else:
        most = event.rounds or USUAL_GAMES
    return score_table(standards, most, event.rulebook)


def announced_table(announcement: Announcement) -> ScoreTable:
    at_stake = titles_at_stake(announcement.entries, announcement.level)
    return event_table(announcement.event, map(announcement.standards.__getitem__, at_stake), len(announcement.entries))
