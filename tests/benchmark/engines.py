"""The same games in memory, through elote and through the national engine."""

import gc

from elote import EloCompetitor

from federation.register.models import Player, Sex
from federation.rulebook.queries import rulebook_for
from ratings.national.engine.period import event_order, rate_period
from ratings.national.engine.records import DRAW, WIN
from ratings.national.queries import published, standings
from tests.benchmark.report import timed

RUNS = 2  # the best counts, for both


def time_both(period, events):
    """Seconds for elote, and for the engine. Neither's set-up is timed, and the garbage collector rests for both."""
    events, rules = sorted(events, key=event_order), rulebook_for(period).rules
    opening = standings(published(period.previous))
    women = set(Player.objects.filter(sex=Sex.WOMAN).values_list("pk", flat=True))
    ratings = dict.fromkeys(Player.objects.values_list("pk", flat=True), rules.provisional_men)
    ratings |= {player: standing.rating for player, standing in opening.items() if standing.rating}

    def elote():
        players = {player: EloCompetitor(rating, k_factor=rules.k_established) for player, rating in ratings.items()}
        with timed() as clock:
            for event in events:
                for red, black, score, _round, _known in event.games:
                    if score == WIN:
                        players[red].beat(players[black])
                    elif score == DRAW:
                        players[red].tied(players[black])
                    else:
                        players[black].beat(players[red])
        return clock.seconds

    def engine():
        with timed() as clock:
            outcome = rate_period(opening, events, women, {}, rules)
        assert outcome.ledger
        return clock.seconds

    gc.disable()
    try:
        return tuple(min(run() for _ in range(RUNS)) for run in (elote, engine))
    finally:
        gc.enable()
