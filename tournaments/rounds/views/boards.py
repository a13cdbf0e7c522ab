"""Results are entered by board, on a phone. The page works without scripts; with them, a tap is sent in the
background."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.web.views import UserRequest, allowed, perform
from ratings.national.engine.records import System
from tournaments.rounds import pairings, queries
from tournaments.rounds.models import Board, Play
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import results, sections
from tournaments.rounds.views.desk import play_for, posted_number

FIELDS = tuple(results.VALUES)


def _state(play: Play, number: int) -> dict[str, Any]:
    boards = Board.objects.filter(round__play=play.pk, round__number=number).values_list("pk", *FIELDS)
    return {"boards": {key: dict(zip(FIELDS, map(str, values), strict=True)) for key, *values in boards}}


def _tap(request: UserRequest, play: Play, number: int) -> HttpResponse:
    """A button's value is the field, the value that was seen, and the new one."""
    field, was, value = [*request.POST.get("tap", "").split("|"), "", ""][:3]
    try:
        answer = {"note": results.enter(request.user, play.section, posted_number(request, "board"), field, was, value)}
    except RefusalError as refusal:
        answer = {"refusal": str(refusal)}
    if "json" in request.GET:
        return JsonResponse(answer | _state(play, number))
    messages.error(request, answer.get("refusal", ""))
    messages.warning(request, answer.get("note", ""))
    return redirect(f"{request.path}#board-{posted_number(request, 'board')}")


@allowed()
def boards(request: UserRequest, pk: int, number: int) -> HttpResponse:
    play, _edits = play_for(request, pk)
    user, section = request.user, play.section
    if "playoff" in request.POST:
        return perform(
            request, lambda: results.add_playoff(user, section, posted_number(request, "playoff")), "", request.path
        )
    if "drop" in request.POST:
        return perform(
            request, lambda: results.drop_playoff(user, section, posted_number(request, "board")), "", request.path
        )
    if request.method == "POST":
        return _tap(request, play, number)
    if "json" in request.GET:
        return JsonResponse(_state(play, number))
    sheet = Scoresheet(play)
    if number not in sheet.boards:
        raise Http404
    obstacle = sections.obstacle(play.event)
    if play.is_from_files:
        obstacle = _("Another program does the pairing. Upload its file.")
    is_last_of_a_knockout = play.system is System.KNOCKOUT and number == len(sheet.rounds)
    context = {
        "play": play,
        "sheet": sheet,
        "round": number,
        "obstacle": obstacle,
        "boards": list(
            zip(sheet.boards[number], queries.live(sheet, queries.Audience.ARBITERS).rounds[number], strict=True)
        ),
        "played": Board.Outcome.choices[1:4],
        "unplayed": Board.Outcome.choices[4:],
        "fouls": range(4),
        "level": pairings.level_tables(sheet, sheet.rounds[-1]) if is_last_of_a_knockout else (),
        "is_knockout": is_last_of_a_knockout,
    }
    return render(request, "tournaments/rounds/boards.html", context)
