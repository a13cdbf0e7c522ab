"""This module covers entering a squad: for a coach, a unit's officer, or the organiser."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.imports.views.flow import start_page
from federation.register.forms import ClubForm
from federation.register.services.clubs import club_of, may_add_clubs, save_club
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.importers import SquadImporter
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, entries, entry_requests, squads


def _competition(request: UserRequest, pk: int) -> Competition:
    competition = get_object_or_404(Competition, pk=pk)
    if not squads.may_enter_squads(request.user, competition):
        raise PermissionDenied
    return competition


@allowed()
def squad(request: UserRequest, pk: int) -> HttpResponse:
    competition = _competition(request, pk)
    runs = competitions.runs(request.user, competition)
    own, club = entries.squad_of(request.user, competition), club_of(request.user)
    context = {"competition": competition, "runs": runs, "own": own, "adds_clubs": may_add_clubs(request.user)}
    if club:
        context["asked"] = entry_requests.made_by_club(request.user, competition)
        context["by_others"] = (
            entries.seen_by_coach(club).filter(competition=competition).exclude(pk__in=own.values("pk"))
        )

    return start_page(request, SquadImporter(request.user, str(pk)), "tournaments/competitions/squad.html", **context)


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
