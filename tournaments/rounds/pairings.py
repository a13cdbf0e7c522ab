"""A scoresheet gives the next round's pairs, their warnings, and their boards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Finding
from ratings.national.engine.records import System
from tournaments.crosstable.knockout import matches_of
from tournaments.pairing import breaches, tables
from tournaments.pairing.records import Contender, Method, Pair, contenders
from tournaments.pairing.swiss import pair_swiss
from tournaments.rounds.models import Board, Round, Starter
from tournaments.rounds.scoresheet import Scoresheet

Outcome = Board.Outcome


def present(sheet: Scoresheet, round: int) -> list[Starter]:
    """It returns those who can be paired in this round."""
    return [each for each in sheet.starters.values() if each.plays_in(round) and each.no not in sheet.bars]


def _field(sheet: Scoresheet) -> dict[int, Contender]:
    if sheet.play.is_for_teams:
        return {each.no: each for each in contenders(sheet.team_matches[0])}
    # A children's event is often all one unit, and then its clubs are what is kept apart.
    return {each.no: replace(each, unit=sheet.starters[each.no].club or each.unit) for each in contenders(sheet.draft)}


def next_pairs(sheet: Scoresheet, allow_repeats: bool) -> Sequence[Pair | None]:
    """Only a Swiss leaves the absent out. Elsewhere they keep their place, and forfeit."""
    play, round, numbers = sheet.play, sheet.next_round, sheet.seats
    if play.pairs_as is System.ROUND_ROBIN:
        return [pair for pair in _next_of_the_tables(sheet) if set(pair) <= sheet.names.keys()]
    if play.pairs_as is System.KNOCKOUT:
        places = winners(sheet, sheet.rounds[-1]) if sheet.rounds else tables.seeded_bracket(numbers)
        if play.plays_for_third and sheet.rounds and round == sheet.planned_rounds:
            losers = sorted(no for no, lead in leads(sheet, sheet.rounds[-1]).items() if lead < 0)
            places = [*places, *losers] if len(losers) == 2 else places
        return tables.knockout_round(places, Random(f"{play.pk}:{round}"))
    playing = {starter.team_no if play.is_for_teams else starter.no for starter in present(sheet, round)}
    field = [each for no, each in _field(sheet).items() if no in playing]
    if len(field) < 2:
        raise RefusalError(_("A round needs at least two players."))
    return pair_swiss(field, round, Method(play.first_round), round <= play.rounds_apart, allow_repeats)


def _next_of_the_tables(sheet: Scoresheet) -> list[Pair]:
    """A double round robin that began under the former order of the tables must still play each round once."""
    planned = tables.round_robin(sheet.seats, sheet.play.event.double)
    paired = {Pair(*table) for round in sheet.rounds for table in round.as_paired if table}
    due = planned[sheet.next_round - 1]
    return due if paired.isdisjoint(due) else next((pairs for pairs in planned if paired.isdisjoint(pairs)), due)


def leads(sheet: Scoresheet, round: Round) -> dict[int, int]:
    """In a knockout it is above 0 for whoever has won that round's match, and below for whoever has lost it."""
    matches = ((row.no, match) for row in sheet.draft.rows for match in matches_of(row))
    return {no: match.lead for no, match in matches if match.round == round.number}


def level_tables(sheet: Scoresheet, round: Round) -> list[int]:
    """It returns the knockout matches that are played out and still undecided."""
    lead, unfinished = leads(sheet, round), {board.table for board in sheet.pending(round.number)}
    level = (table for table, pair in enumerate(round.tables, 1) if pair and not any(lead.get(no) for no in pair))
    return [table for table in level if table not in unfinished]


def winners(sheet: Scoresheet, round: Round) -> list[int | None]:
    lead = leads(sheet, round)
    return [next((no for no in pair or () if lead.get(no, 0) > 0), None) for pair in round.tables]


def warnings_of(sheet: Scoresheet, round: Round) -> list[Finding]:
    by_rule = [Pair(*table) for table in round.as_paired if table]
    if sheet.play.pairs_as is System.SWISS:
        return list(breaches.swiss_breaches(round.pairs, by_rule, _field(sheet), sheet.names, round.number))
    return list(breaches.departures(round.pairs, by_rule, sheet.names))


def short_teams(sheet: Scoresheet, round: Round) -> list[str]:
    """It returns those with a match in this round, and too few players for its boards."""
    counts = Counter(starter.team_no for starter in present(sheet, round.number))
    matched = (no for pair in round.pairs if pair.black and sheet.play.is_for_teams for no in pair if no)
    return [sheet.names[no] for no in matched if counts[no] < sheet.play.boards]


def boards_of(sheet: Scoresheet, round: Round, from_table: int = 1) -> Iterator[Board]:
    here = {starter.no for starter in present(sheet, round.number)}
    for table, pair in enumerate(round.tables, 1):
        if not pair or table < from_table:
            continue
        games = _team_games(sheet, Pair(*pair), here) if sheet.play.is_for_teams else _games(sheet, Pair(*pair), here)
        for game, (red, black, outcome) in enumerate(games, 1):
            yield Board(round=round, table=table, game=game, red=red, black=black, outcome=outcome)


def _games(sheet: Scoresheet, pair: Pair, here: set[int]) -> Iterator[tuple[Starter, Starter | None, str]]:
    red, black = sheet.starters[pair.red], sheet.starters.get(pair.black or 0)
    if black is None:
        yield red, None, Outcome.RED if red.no in here else Outcome.RED_ABSENT
        return
    forfeits = {
        (True, False): Outcome.BLACK_ABSENT,
        (False, True): Outcome.RED_ABSENT,
        (False, False): Outcome.BOTH_ABSENT,
    }
    for first, second in ((red, black), (black, red))[
        : sheet.play.games if sheet.play.system is System.KNOCKOUT else 1
    ]:
        yield first, second, forfeits.get((first.no in here, second.no in here), Outcome.PENDING)


def _team_games(sheet: Scoresheet, pair: Pair, here: set[int]) -> Iterator[tuple[Starter, Starter | None, str]]:
    """Players move up for one who sits out. The team that has Red has it on the odd boards."""
    line_ups = [[each for each in sheet.teams.get(no or 0, ()) if each.no in here][: sheet.play.boards] for no in pair]
    for index, players in enumerate(zip_longest(*line_ups)):
        red, black = players[:: -1 if index % 2 else 1]
        if red and black:
            yield red, black, Outcome.PENDING
        else:
            yield red or black, None, Outcome.BLACK_ABSENT if pair.black else Outcome.RED
