import random
from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest

from federation.rulebook.names import ENGINE_VERSIONS
from federation.rulebook.rules import Rulebook
from ratings.national.closing.digests import content_digest
from ratings.national.engine.explain import explain
from ratings.national.engine.listing import Identity, list_rows
from ratings.national.engine.period import rate_period
from ratings.national.engine.records import EventResult, RatingState, System
from ratings.national.engine.versions import ENGINES

SWITCHED = {"woman_value_on_both_sides": True, "floor_removes": True, "first_rating_by_table": True}
# If one of these fails, published lists no longer verify. Undo the change, and make it in a new version.
RELEASED = {
    (1, False): "8bc91547b20d27d6",
    (1, True): "85c9d1b6a0127c95",
}


def season():
    """200 players of every kind, and events of every system."""
    draw = random.Random(1).random  # the one method that every Python keeps the same

    def below(limit):
        return int(draw() * limit)

    opening = {}
    for player in range(160):
        rating, counts = 2050 + below(520), (below(5), below(40)) if below(2) else (None, None)
        rated = RatingState(rating, rating + 60 * below(2), *counts, below(8))
        opening[player] = rated if below(10) else RatingState(peak=rating)
    events = []
    for number in range(40):
        system = list(System)[number % 4]
        field = sorted({60 + below(140) for _ in range(8)})
        pairs = [pair for pair in combinations(field, 2) if number % 8 == 1 or below(4)]
        games = tuple((red, black, 2 if black > 190 else below(3), 1, True) for red, black in pairs)
        events.append(
            EventResult(f"{number:02}", date(2024, 3, 1), date(2024, 3, 5), system, games, frozenset(field[:1]))
        )
    return opening, events, set(range(0, 200, 3)), {player: ["master"] for player in range(0, 200, 9)}


@pytest.mark.parametrize("version", ENGINES)
@pytest.mark.parametrize("switched", [False, True])
def test_a_released_version_never_changes(version, switched):
    rules = Rulebook(engine_version=version, **SWITCHED if switched else {})
    opening, events, women, titles = season()
    outcome = rate_period(opening, events, women, titles, rules)
    people = {key: Identity(str(key), "", "F" if key in women else "M", "", "") for key in range(200)}
    rows = list_rows(opening, outcome, people, rules)
    assert content_digest(rows, outcome.ledger)[:16] == RELEASED[version, switched]


def test_staff_are_offered_every_version():
    assert ENGINE_VERSIONS.keys() == ENGINES.keys()


@pytest.mark.parametrize("version", [1, 2])
def test_an_explanation_shows_the_games_that_the_engine_counted(monkeypatch, version):
    monkeypatch.setitem(ENGINES, 2, replace(ENGINES[1], games_that_count=lambda player, card, *_others: card))
    opening, events, women, _titles = season()
    verdicts = set()
    for player in range(60, 160, 7):
        own = [event for event in events if any(player in game[:2] for game in event.games)]
        for step in explain(player, opening, own, women, [], Rulebook(engine_version=version)).events:
            verdicts.update(game.verdict for game in step.games)
            if step.line:
                counted = [game.score for game in step.games if game.counts]
                assert (len(counted), sum(counted)) == (step.line.games, step.line.score)
    assert "struck_out" in verdicts and ("unrated_opponent" in verdicts) == (version == 1)
