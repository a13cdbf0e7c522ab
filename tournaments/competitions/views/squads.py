from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.imports.views.flow import start_page
from federation.register.forms import ClubForm
from federation.register.services.clubs import club_of, may_add_clubs, save_club
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions import queries
from tournaments.competitions.fees import fees_in_words
from tournaments.competitions.importers import SquadImporter
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions, entries, entry_requests, squads
from tournaments.competitions.signals import squad_panels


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
    imports = entries.imported_by(request.user, competition).values("imported_at").order_by("-imported_at")
    context["imports"] = imports.annotate(count=Count("pk"), first=Min("pk"))
    context["panels"] = squad_panels.collect(request, competition)
    if club:
        context["asked"] = entry_requests.made_by_club(request.user, competition)
        context["by_others"] = (
            entries.seen_by_coach(club).filter(competition=competition).exclude(pk__in=own.values("pk"))
        )

    importer = SquadImporter(request.user, str(pk))
    context["headings"] = list(importer.extra_headings.values())
    context["fees"] = fees_in_words(queries.sections_on(competition))
    return start_page(request, importer, "tournaments/competitions/squad.html", **context)


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(_competition(request, pk).entries.filter(entries.own_squad(request.user)), pk=entry_pk)
    return perform(request, lambda: entries.withdraw(request.user, entry), _("Withdrawn."), reverse("squad", args=[pk]))


@allowed()
def take_back(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    """It withdraws all that was imported along with this entry."""
    imported = entries.imported_by(request.user, _competition(request, pk))
    imported_at, back = get_object_or_404(imported, pk=entry_pk).imported_at, reverse("squad", args=[pk])
    found = list(imported.filter(imported_at=imported_at).select_related("section__event", "player", "unit", "club"))

    def submit(form: forms.Form) -> str:
        staying = entries.withdraw_all(request.user, found)
        for reason, kept in staying.items():
            names = _(", ").join(f"{entry.person} ({entry.section})" for entry in kept)
            messages.error(request, _("%(place)s: %(message)s") % {"place": names, "message": reason})
        if count := len(found) - sum(map(len, staying.values())):
            messages.success(request, _("Entries withdrawn: %s.") % count)
        return back

    form, keys = bind(forms.Form, request), [entry.pk for entry in found]
    context = {"title": _("Take this import back"), "found": found, "back": back}
    return form_page(request, form, submit, "tournaments/competitions/take_back.html", decides_on=keys, **context)


@allowed()
def add_club(request: UserRequest, pk: int) -> HttpResponse:
    _competition(request, pk)
    if not may_add_clubs(request.user):
        raise PermissionDenied

    def submit(form: ClubForm) -> str:
        save_club(request.user, form.instance)
        return saved(request, reverse("squad", args=[pk]))

    return form_page(request, bind(ClubForm, request), submit, title=_("Add a club or a school"))
