"""This module covers entering a squad: for a coach, a unit's officer, or the organiser."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.register.forms import ClubForm
from federation.register.services.clubs import club_of, may_add_clubs, save_club
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.forms import SquadForm
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, entries, entry_requests, squads
from tournaments.competitions.squad_lines import text_of_file


def _competition(request: UserRequest, pk: int) -> Competition:
    competition = get_object_or_404(Competition, pk=pk)
    if not squads.may_enter_squads(request.user, competition):
        raise PermissionDenied
    return competition


def _text_of(form: SquadForm) -> str:
    try:
        return text_of_file(file.read()) if (file := form.cleaned_data["file"]) else str(form.cleaned_data["entries"])
    except UnreadableError as fault:
        raise RefusalError(_("The file can't be used."), [fault.finding]) from fault


@allowed()
def squad(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    runs = competitions.runs(request.user, competition)
    options = {"competition": competition, "chooses_club": runs or bool(request.user.unit_ids)}
    own, club = entries.squad_of(request.user, competition), club_of(request.user)
    context = {"competition": competition, "runs": runs, "own": own, "adds_clubs": may_add_clubs(request.user)}
    if club:
        context["asked"] = entry_requests.made_by_club(request.user, competition)
        context["by_others"] = (
            entries.seen_by_coach(club).filter(competition=competition).exclude(pk__in=own.values("pk"))
        )

    def submit(form: SquadForm) -> str | HttpResponse:
        data, text, preview = form.cleaned_data, _text_of(form), "enter" not in request.POST
        defaults = squads.Defaults(data["section"], data.get("club"), data.get("team", ""))
        outcomes = squads.enter_squad(request.user, competition, text, defaults, preview)
        bad, asking = sum(bool(each.problem) for each in outcomes), sum(each.awaits_consent for each in outcomes)
        counts = {"good": len(outcomes) - bad - asking, "asking": asking, "bad": bad}
        if not preview:
            entered = sum(outcome.is_new and not outcome.problem for outcome in outcomes)
            if entered or not asking:
                messages.success(request, _("Players entered: %s.") % entered)
            if asking:
                messages.warning(request, _("Awaiting the family's or the organiser's consent: %s.") % asking)
            if not bad:
                return request.path
        # The whole text stays, with its headings. Sending it again enters only what has been fixed.
        typed = request.POST.copy()
        typed["entries"] = text
        shown = {"form": SquadForm(typed, **options), "outcomes": outcomes, "preview": preview}  # type: ignore[arg-type]
        return render(request, "tournaments/competitions/squad.html", context | shown | counts)

    return form_page(
        request, bind(SquadForm, request, **options), submit, "tournaments/competitions/squad.html", **context
    )


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(_competition(request, pk).entries.filter(entries.own_squad(request.user)), pk=entry_pk)
    return perform(request, lambda: entries.withdraw(request.user, entry), _("Withdrawn."), reverse("squad", args=[pk]))


@allowed()
def add_club(request: UserRequest, pk: int) -> HttpResponse:
    _competition(request, pk)
    if not may_add_clubs(request.user):
        raise PermissionDenied

    def submit(form: ClubForm) -> str:
        save_club(request.user, form.instance)
        return saved(request, reverse("squad", args=[pk]))

    return form_page(request, bind(ClubForm, request), submit, title=_("Add a club or a school"))
