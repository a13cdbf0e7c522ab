"""A thousand parents ask for the same few pages every ten seconds, so each is worked out once for each change."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tournaments.remembering import Memory
from tournaments.rounds.models import Play
from tournaments.rounds.showing import Shown, public_plays, worked_out

# A result shows within the first. An approval, a hidden child, and a rank that others' results move, within the second.
PLAY_SECONDS, KEPT_SECONDS = 1, 10

_plays, _sections, _pages = Memory(100), Memory(100), Memory(3000)


def play_at(pk: int) -> Play:
    return _plays.get(pk, None, PLAY_SECONDS, lambda: get_object_or_404(public_plays(), pk=pk))


def shown(play: Play) -> Shown:
    return _sections.get(play.pk, (play.version, play.event.pseudonymous), KEPT_SECONDS, lambda: worked_out(play))


def page(request: HttpRequest, version: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """`version` is what must show at once."""
    if request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"}:
        return draw()
    return HttpResponse(_pages.get(request.build_absolute_uri(), version, KEPT_SECONDS, lambda: draw().content))
