"""The whole public site, over the demo's four years."""

import re
from decimal import ROUND_HALF_UP, Decimal

import pytest

from federation.demo import ensure_loaded
from federation.register.models import Player
from ratings.national.models import ListEntry
from ratings.national.queries import current_revisions

TERM = re.compile(r'<tr class="term">.*?<td class="number">(.*?)</td>', re.S)
REMOVAL = "—"  # It ends the rating, and has no amount.
STEP = re.compile(r'<section class="card event-step".*?</section>', re.S)
COUNTED = re.compile(r'<tr class="counts">.*?<td class="number">(\d{3,4})</td><td class="number">.*?<b>(.*?)</b>', re.S)


def number(html):
    text = re.sub(r"<.*?>", "", html).replace("−", "-").replace("½", ".5")
    return Decimal(0 if text == "unrated" else text)


def cell(page, row):
    return number(re.search(rf'<tr id="{row}">.*?<td class="number">(.*?)</td>', page, re.S)[1])


def whole(value):
    return value.quantize(Decimal(1), ROUND_HALF_UP)


def redo(step, own):
    """An event's change, from the figures that its section prints."""
    games = [(Decimal(value), number(score)) for value, score in COUNTED.findall(step)]
    p, k = (number(re.search(rf'<b class="{name}">(.*?)</b>', step)[1]) for name in "pk")
    values, by_field = [value for value, _score in games], "whole field" in step
    average = whole((sum(values) + own * by_field) / (len(values) + by_field))
    assert f"{own} − {average} =" in step
    expected = (len(games) + 1) * p - Decimal("0.5") if by_field else len(games) * p
    return 0 if 'class="protected"' in step else k * (sum(score for _value, score in games) - expected)


@pytest.mark.full
@pytest.mark.slow
def test_every_players_calculation_adds_up_to_the_published_rating(db, client):
    ensure_loaded()
    revisions, redone = list(current_revisions())[1:], 0
    entries = ListEntry.objects.filter(revision__in=revisions, player__is_hidden=False).select_related("revision")
    # Each player's busiest period, and everyone who lost points or the rating.
    chosen = {entry.player_id: entry for entry in entries.order_by("games", "revision__list_name")}
    assert len(chosen) > 200
    for entry in {*chosen.values(), *entries.filter(games=0).exclude(change=0)}:
        page = client.get(f"/players/{entry.public_id}/{entry.revision.list_name}/").text
        opening, shown = cell(page, "opening"), TERM.findall(page)
        terms = [number(term) for term in shown if term != REMOVAL]
        closing = 0 if REMOVAL in shown else whole(opening + sum(terms))
        assert closing == cell(page, "closing") == (entry.rating or 0), entry.public_id
        changes = [redo(step, opening) for step in STEP.findall(page) if 'class="working"' in step]
        assert changes == terms[: len(changes)]
        redone += len(changes)
    assert redone > 200

    player = Player.objects.exclude(birth_date=None).first()
    for path in ("/players/{}/", "/players/{}/games/", "/api/v1/players/{}", "/players/?q={}"):
        assert player.birth_date.isoformat() not in client.get(path.format(player.public_id)).text
