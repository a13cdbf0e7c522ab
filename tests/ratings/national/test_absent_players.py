"""The pages tell the truth about a player who is banned, who only forfeited, or whose rating is removed."""

from datetime import date

import pytest
from django.urls import reverse

from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from tests.world import player, round_robin, text_of
from tournaments.crosstable.cells import Result
from tournaments.reports.assessment.checks import assess
from tournaments.reports.display.results import results_of
from tournaments.reports.tracks.handlers import handler_for

pytestmark = pytest.mark.slow


def calculation(client, number, name):
    return text_of(client.get(reverse("calculation", args=[player(number).public_id, name])))


def test_a_banned_players_projection_promises_no_place_on_the_list(world, client):
    world.approve(world.event())
    save_penalty(world.admin, Penalty(player=player(1), first_day=date(2024, 5, 1), grounds="违纪"))
    page = text_of(client.get(player(1).get_absolute_url()))
    assert "A ban leaves this player off the list 2024-07" in page and "would show" not in page
    assert "On the list 2024-07" not in calculation(client, 1, "2024-07")
    assert "the list 2024-07 would show" in text_of(client.get(player(2).get_absolute_url()))


def test_a_player_who_only_forfeited_keeps_the_rating_and_is_told_why_it_falls(world, client):
    def result(red, black):
        return Result.FORFEIT_LOSS if red == 5 else Result.FORFEIT_WIN if black == 5 else Result.DRAW

    report = world.approve(event := world.event(), round_robin([1, 2, 3, 4, 5], result))
    shown = handler_for(event).projection(assess(report)).context["changes"]
    assert shown[4][1] == 2470 and "2470" in text_of(client.get(event.get_absolute_url()))
    for name in ("2024-07", "2025-01", "2025-07", "2026-01"):
        world.publish(name)
    assert results_of(event).changes.of(player(5).pk)[0] == 2470
    assert "A forfeit, won or lost, is not a game: 春季赛" in calculation(client, 5, "2026-01")
    page = calculation(client, 6, "2026-01")
    assert "Deduction for inactivity" in page and "forfeit" not in page


def test_a_removal_gives_its_reason_and_no_figure(world, client, time_machine):
    time_machine.move_to("2028-02-01")
    for name in [f"{year}-{month}" for year in range(2024, 2029) for month in ("01", "07")][1:-1]:
        world.publish(name)
    page = calculation(client, 1, "2028-01")
    assert "Rating removed for inactivity" in page and "8 periods in a row without a game. —" in page
    sheet = text_of(client.get(player(1).get_absolute_url()))
    assert "Rating removed for inactivity —" in sheet
