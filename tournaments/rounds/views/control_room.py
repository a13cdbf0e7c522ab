"""The chief arbiter runs all of a competition's sections from this page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from federation.web.views import UserRequest, allowed
from tournaments.competitions.models import Competition
from tournaments.competitions.views.base import competition_for
from tournaments.rounds.forms import DrawForm
from tournaments.rounds.progress import Step, progress_of
from tournaments.rounds.services import control_room as services


def _act(request: UserRequest, competition: Competition) -> None:
    user, posted = request.user, request.POST
    keys = {str(key) for key in competition.sections.values_list("pk", flat=True)}

    def seen(name: str) -> dict[int, str]:
        return {int(key): posted.get(f"seen-{key}", "") for key in posted.getlist(name) if key in keys}

    if "suggestion" in posted:
        done, words = services.follow_suggestion(user, competition, seen("suggestion")), _("Changed: %s.")
    elif "draw" in posted and (form := DrawForm(posted)).is_valid():
        done = services.draw(user, competition, seen("undrawn"), form.cleaned_data["order"])
        words = _("Start numbers are drawn: %s.")
    elif "publish" in posted:
        done, words = services.pair(user, competition, seen("ready"), publish=True), _("The round is public: %s.")
    else:
        done, words = (
            services.pair(user, competition, seen("ready"), publish=False),
            _("Paired, and not published yet: %s."),
        )
    if done.sections:
        messages.success(request, words % _(", ").join(str(each) or competition.name for each in done.sections))
    elif not done.remarks:
        messages.error(request, _("Tick at least one line."))
    messages.warning(request, "\n".join(done.remarks))


@allowed()
def control_room(request: UserRequest, pk: int) -> HttpResponse:
    competition = competition_for(request, pk)
    if request.method == "POST":
        _act(request, competition)
        return redirect(request.path)
    rows = sorted(progress_of(request.user, competition), key=lambda each: not each.edits)
    context = {
        "competition": competition,
        "rows": rows,
        "ready": sum(each.is_ready for each in rows),
        "undrawn": sum(each.can_draw for each in rows),
        "missing": sum(len(each.missing) for each in rows),
        "has_rounds": any(each.sheet.rounds for each in rows),
        "is_over": any(each.step is Step.SIGN for each in rows)
        and all(each.step in (Step.SIGN, Step.DONE, Step.WAIT) for each in rows),
        "draw_form": DrawForm(),
    }
    return render(request, "tournaments/rounds/control_room.html", context)
