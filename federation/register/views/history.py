from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.forms import ReasonForm
from federation.register.forms import UnitMergeForm
from federation.register.models import FormerIdentity, Player, Unit
from federation.register.queries.history import changes_of
from federation.register.services import players, units
from federation.site.permissions import Can
from federation.web.panels import Panel, player_panels
from federation.web.views import UserRequest, allowed, bind, form_page, saved


@player_panels.register(order=80)
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    changes = changes_of(player)
    return Panel("federation/register/changes_panel.html", {"changes": changes}) if changes else None


@allowed(Can.EDIT_REGISTER)
def merge_unit(request: UserRequest, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit, pk=pk)

    def submit(form: UnitMergeForm) -> str:
        kept = form.cleaned_data["kept"]
        units.merge(request.user, unit, kept, form.cleaned_data["reason"])
        return saved(request, reverse("edit_unit", args=[kept.pk]))

    form = bind(UnitMergeForm, request)
    form.fields["kept"].queryset = Unit.objects.exclude(pk=pk)  # type: ignore[attr-defined]
    intro = _(
        "The players of %(unit)s (%(players)s), with its clubs, events and officers, go to the unit that is kept. "
        "Files with the old name still find it. Published lists stay as they are. You can undo this."
    ) % {"unit": unit, "players": unit.players.count()}
    return form_page(request, form, submit, title=_("Merge into another unit"), intro=intro, button=_("Merge them"))


@allowed(Can.EDIT_REGISTER)
def undo_unit_merge(request: UserRequest, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit.with_merged, pk=pk)

    def submit(form: ReasonForm) -> str:
        units.undo(request.user, unit, form.cleaned_data["reason"])
        return saved(request, reverse("edit_unit", args=[pk]))

    title = _("Undo the merge")
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=str(unit), button=title)


@allowed(Can.EDIT_REGISTER)
def undo_change(request: UserRequest, pk: int, former_pk: int) -> HttpResponse:
    record = reverse("edit_player", args=[pk])
    if (former := FormerIdentity.objects.filter(player=pk, pk=former_pk).first()) is None:
        return redirect(record)  # a second tap

    def submit(form: ReasonForm) -> str:
        players.undo_change(request.user, former, form.cleaned_data["reason"])
        return saved(request, record)

    title = _("Undo the latest change")
    intro = _(
        "The record goes back to %(name)s of %(unit)s, and the change of %(day)s leaves the history. "
        "If only its day was wrong, make the change again afterwards. Published lists stay as they are."
    ) % {"name": former.name, "unit": former.unit, "day": former.day or _("an unknown day")}
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=intro, button=title)
