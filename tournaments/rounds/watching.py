"""A thousand parents ask for the same few pages every ten seconds, so each is worked out once for each change."""

from collections.abc import Callable, Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from federation.register.models import Player
from federation.web.panels import Panel
from tournaments.reports.remembering import Memory
from tournaments.rounds.models import Play
from tournaments.rounds.queries import Shown, public_plays, worked_out
from tournaments.rounds.signals import card_panels

# A result shows within the first. An approval, a hidden child, and a rank that others' results move, within the second.
PLAY_SECONDS, KEPT_SECONDS = 1, 10

_plays, _sections, _panels, _pages = Memory(100), Memory(100), Memory(100), Memory(3000)


def play_at(pk: int) -> Play:
    return _plays.get(pk, None, PLAY_SECONDS, lambda: get_object_or_404(public_plays(), pk=pk))


def shown(play: Play) -> Shown:
    return _sections.get(play.pk, (play.version, play.event.pseudonymous), KEPT_SECONDS, lambda: worked_out(play))


def panels(play: Play, seen: Shown) -> list[Mapping[int, Panel]]:
    """What other apps add to the cards."""

    def of_the_section() -> list[Mapping[int, Panel]]:
        numbers = {row.id: row.no for row in seen.draft.rows if row.id}
        players = {numbers[each.public_id]: each.kept for each in Player.objects.filter(public_id__in=numbers)}
        return [hook(play.event, seen.draft, players, seen.planned_rounds) for hook in card_panels.all()]

    return _panels.get(play.pk, (play.version, play.event.grades_up_to_id), KEPT_SECONDS, of_the_section)


def page(request: HttpRequest, version: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """`version` is what must show at once."""
    if request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"}:
        return draw()
    return HttpResponse(_pages.get(request.build_absolute_uri(), version, KEPT_SECONDS, lambda: draw().content))
