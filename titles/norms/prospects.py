"""While a title event's report is a draft, each candidate is told what is still needed."""

from dataclasses import dataclass, replace

from ratings.national.engine.records import WIN, System
from titles.norms import queries
from titles.rules.norms import Measure, measure, showings
from titles.rules.standards import Member, Standard, standards_of, titles_at_stake
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Draft, Row
from tournaments.crosstable.games import sides_of, tally
from tournaments.reports.assessment.result import Assessment


@dataclass(frozen=True)
class Prospect:
    row: Row
    played: int
    remaining: int
    at_the_end: Measure  # today's score, against the standard for all the games

    @property
    def is_within_reach(self) -> bool:
        end = self.at_the_end
        return end.is_possible and end.showing.games >= end.least_games and end.short_by <= self.remaining * WIN


def _in_round_robin(draft: Draft, cycles: int) -> dict[int, int]:
    def settled(row: Row) -> int:
        return sum(bool(s.opponent) and not s.playoff and s.result is not Result.PENDING for _, s in sides_of(row))

    return {row.no: max(cycles * (len(draft.rows) - 1) - settled(row), 0) for row in draft.rows}


def _by_rounds(draft: Draft, rounds: int) -> dict[int, int]:
    """An empty cell in the round being played is a game to come, if there is someone left to play."""
    current = max((round for row in draft.rows for round, side in sides_of(row) if side.played), default=1)
    waiting = {row.no for row in draft.rows if not row.cell(current)}

    def remaining(row: Row) -> int:
        paired = sum(side.result is Result.PENDING and not side.playoff for _, side in sides_of(row))
        unpaired = sum(not row.cell(round) for round in range(current + 1, rounds + 1))
        return paired + unpaired + (row.no in waiting and len(waiting) > 1)

    return {row.no: remaining(row) for row in draft.rows}


def prospects(assessment: Assessment) -> tuple[list[Standard], list[Prospect]]:
    """It returns the standards, and everyone who doesn't hold the title, nearest to a norm first."""
    event, draft, result = assessment.event, assessment.draft, assessment.result()
    if result.system is System.ROUND_ROBIN and len(draft.stages) < 2:
        remaining = _in_round_robin(draft, 2 if event.double else 1)
    else:
        remaining = _by_rounds(draft, max(event.rounds or 0, draft.rounds))
    field = {match.key: match for no, match in assessment.matches.items() if remaining[no] or any(tally(match.row))}
    if not field:
        return [], []
    members = [Member(assessment.ratings.get(match.row.no), match.is_woman) for match in field.values()]
    if announcement := queries.announcement_of(event):
        standards = announcement.standards
    else:
        standards = standards_of(members, event.title_level, queries.rate_table_of(event).rates, event.rulebook)
    # Nobody is struck out while there is still a game to score in.
    spared = {key: 0 for key, match in field.items() if match.row.no in assessment.ratings or remaining[match.row.no]}
    covered = queries.covered_titles(event.first_day, list(field))
    found = []
    for showing in showings(result, field, event.title_level, spared, assessment.women, covered):
        row = field[showing.player].row
        whole = replace(showing, games=showing.games + remaining[row.no])
        if not showing.holds_title:
            at_the_end = measure(whole, standards[showing.title], event.rulebook)
            found.append(Prospect(row, showing.games, remaining[row.no], at_the_end))
    found.sort(key=lambda prospect: (not prospect.is_within_reach, prospect.at_the_end.short_by, prospect.row.no))
    return [standards[title] for title in titles_at_stake(members, event.title_level)], found
