from collections.abc import Callable
from typing import Any

from django.db.models import Model
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.audit import services as audit
from federation.core.forms import ReasonForm
from federation.discipline.queries import penalties_of
from federation.register import tables
from federation.register.forms import ArbiterForm, AwardForm, ClubForm, PlayerForm, RegisterForm, TitleForm, UnitForm
from federation.register.models import Arbiter, Award, Club, Player, Title, Unit
from federation.register.queries.history import changes_of, latest_identity
from federation.register.services import arbiters as arbiter_services
from federation.register.services import players as player_services
from federation.register.services import titles as title_services
from federation.register.services import units as unit_services
from federation.register.services.clubs import is_used, save_club
from federation.site.permissions import Can
from federation.web.tables import DeskTable, table_page
from federation.web.views import UserRequest, allowed, bind, form_page, saved


def _listing(request: UserRequest, table: DeskTable, title: str, add_route: str, add_label: str) -> HttpResponse:
    context = {"title": title, "add_url": reverse(add_route), "add_label": add_label}
    return table_page(request, table, "federation/register/listing.html", **context)


@allowed(Can.EDIT_REGISTER)
def players(request: UserRequest) -> HttpResponse:
    table = tables.PlayerTable(
        request, Player.objects.filter(merged_into=None).select_related("unit").order_by("public_id")
    )
    return _listing(request, table, _("Players"), "edit_player", _("Add a player"))


@allowed(Can.EDIT_REGISTER)
def arbiters(request: UserRequest) -> HttpResponse:
    table = tables.ArbiterTable(request, Arbiter.objects.select_related("user", "unit"))
    return _listing(request, table, _("Arbiters"), "edit_arbiter", _("Add an arbiter"))


@allowed(Can.EDIT_REGISTER)
def units(request: UserRequest) -> HttpResponse:
    table = tables.UnitTable(request, Unit.objects.prefetch_related("former_names"))
    return _listing(request, table, _("Units"), "edit_unit", _("Add a unit"))


@allowed(Can.EDIT_REGISTER)
def clubs(request: UserRequest) -> HttpResponse:
    table = tables.ClubTable(request, Club.objects.select_related("unit").prefetch_related("role_set__user"))
    return _listing(request, table, _("Clubs and schools"), "edit_club", _("Add a club or a school"))


@allowed(Can.EDIT_REGISTER)
def titles(request: UserRequest) -> HttpResponse:
    table = tables.TitleTable(request, Title.objects.all())
    return _listing(request, table, _("Titles"), "edit_title", _("Add a title"))


def _edit(
    request: UserRequest, form_class: type[RegisterForm], pk: int | None, save: Callable[..., Model], tab: str, new: str
) -> HttpResponse:
    model = form_class._meta.model
    stored: Any = get_object_or_404(model, pk=pk) if pk else None

    def submit(form: RegisterForm) -> str:
        data = form.cleaned_data
        dating = (data.get("since"), data.get("is_typo", False)) if model is Player else ()
        record = save(request.user, form.instance, data.get("reason", ""), *dating)
        next_url = reverse("edit_player", args=[record.pk]) if model is Player else reverse(f"register_{tab}")
        return saved(request, next_url)

    context: dict[str, Any] = {"title": str(stored or new), "history": audit.history(stored) if stored else ()}
    form = bind(form_class, request, instance=stored)
    if model is Club and stored:
        context["is_used"] = is_used(stored)
    if model is Player and stored:
        if stored.merged_into_id:
            return redirect("edit_player", stored.merged_into_id)
        context["awards"] = stored.awards.select_related("title").order_by("title")
        context["penalties"] = penalties_of(stored)
        context["changes"] = {"changes": changes_of(stored), "latest": latest_identity(stored)}
        # It moves ratings, so it is changed by a correction, whose effect is seen first.
        form.fields["sex"].disabled = True
    if model is Arbiter and stored:
        context["penalties"] = stored.penalties.all()
    if model is Unit and stored:
        context["merged_units"] = Unit.with_merged.filter(merged_into=stored)
    return form_page(request, form, submit, "federation/register/edit.html", tab=tab, **context)


@allowed(Can.EDIT_REGISTER)
def edit_player(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _edit(request, PlayerForm, pk, player_services.edit_player, "players", _("Add a player"))


@allowed(Can.EDIT_REGISTER)
def edit_arbiter(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _edit(request, ArbiterForm, pk, arbiter_services.save_arbiter, "arbiters", _("Add an arbiter"))


@allowed(Can.EDIT_REGISTER)
def edit_unit(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _edit(request, UnitForm, pk, unit_services.save_unit, "units", _("Add a unit"))


@allowed(Can.EDIT_REGISTER)
def edit_club(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _edit(request, ClubForm, pk, save_club, "clubs", _("Add a club or a school"))


@allowed(Can.EDIT_REGISTER)
def edit_title(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _edit(request, TitleForm, pk, title_services.save_title, "titles", _("Add a title"))


@allowed(Can.EDIT_REGISTER)
def add_award(request: UserRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)

    def submit(form: AwardForm) -> str:
        data = form.cleaned_data
        title_services.award_title(
            request.user, player, data["title"], data["awarded_on"], data["basis"], data["reason"]
        )
        return saved(request, reverse("edit_player", args=[pk]))

    form = bind(AwardForm, request, user=request.user)
    return form_page(request, form, submit, title=_("Record a title"), intro=f"{player} · {player.public_id}")


@allowed(Can.DECIDE_TITLES)
def revoke_award(request: UserRequest, pk: int) -> HttpResponse:
    award = get_object_or_404(Award, pk=pk)

    def submit(form: ReasonForm) -> str:
        title_services.revoke_title(request.user, award, form.cleaned_data["reason"])
        return saved(request, reverse("edit_player", args=[award.player_id]))

    form = bind(ReasonForm, request)
    return form_page(request, form, submit, title=_("Revoke a title"), intro=str(award), button=_("Revoke"))
