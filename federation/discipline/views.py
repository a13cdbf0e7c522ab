from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.audit import services as audit
from federation.core.forms import ReasonForm
from federation.discipline import queries, services
from federation.discipline.forms import PenaltyForm, StatusForm, WithdrawalForm
from federation.discipline.models import Penalty
from federation.register.models import Arbiter, Award, Player
from federation.register.queries.titles import awards_of
from federation.site.permissions import Can
from federation.web.panels import Panel, player_panels
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, saved


def notices(request: HttpRequest) -> HttpResponse:
    of_titles = request.GET.get("show") == "titles"
    rows = queries.withdrawn_titles() if of_titles else queries.all_penalties().filter(cancelled_on=None)
    context = {"title": _("Disciplinary notices"), "page": page_of(request, rows), "of_titles": of_titles}
    return render(request, "federation/discipline/notices.html", context)


@player_panels.register(order=15)
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    penalties = list(queries.penalties_of(player).filter(cancelled_on=None))
    awards = [award for award in awards_of(player) if award.withdrawn_on and not award.revoked_on]
    context = {"penalties": penalties, "awards": awards}
    return Panel("federation/discipline/record.html", context) if penalties or awards else None


def _penalty_page(request: UserRequest, penalty: Penalty, **context: object) -> HttpResponse:
    def submit(form: PenaltyForm) -> str:
        services.save_penalty(request.user, form.instance, form.cleaned_data.get("reason", ""))
        return saved(request, form.instance.desk_url)

    for_life = bool(penalty.pk and penalty.is_ban and not penalty.last_day)
    form = bind(PenaltyForm, request, instance=penalty, initial={"for_life": for_life})
    intro = f"{penalty.person} · {penalty.person.public_id}"
    return form_page(request, form, submit, "federation/discipline/penalty.html", intro=intro, **context)


@allowed(Can.EDIT_REGISTER)
def add_penalty(request: UserRequest, pk: int, of_arbiter: bool = False) -> HttpResponse:
    if of_arbiter:
        penalty = Penalty(arbiter=get_object_or_404(Arbiter, pk=pk))
    else:
        penalty = Penalty(player=get_object_or_404(Player, pk=pk).kept)
    return _penalty_page(request, penalty, title=_("Record a ban or a reprimand"))


@allowed(Can.EDIT_REGISTER)
def penalty(request: UserRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(Penalty, pk=pk)
    context = {"stored": stored, "events": services.events_reached(stored), "history": audit.history(stored)}
    return _penalty_page(request, Penalty.objects.get(pk=pk), title=stored.get_kind_display(), **context)


@allowed(Can.EDIT_REGISTER)
def cancel_penalty(request: UserRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(Penalty, pk=pk)

    def submit(form: ReasonForm) -> str:
        services.cancel_penalty(request.user, stored, form.cleaned_data["reason"])
        return saved(request, stored.desk_url)

    title = _("Cancel the penalty")
    return form_page(
        request, bind(ReasonForm, request), submit, decides_on=stored, title=title, intro=str(stored), button=title
    )


@allowed(Can.DECIDE_TITLES)
def withdraw_award(request: UserRequest, pk: int) -> HttpResponse:
    award = get_object_or_404(Award, pk=pk)

    def submit(form: WithdrawalForm) -> str:
        services.withdraw_title(request.user, award, **form.cleaned_data)
        return saved(request, reverse("edit_player", args=[award.player_id]))

    form, title = bind(WithdrawalForm, request, initial={"on": timezone.localdate()}), _("Withdraw the title")
    intro = _("%s. It ends on the day that you give. Whatever is already published stays as it is.") % award
    return form_page(request, form, submit, title=title, intro=intro, button=title)


@allowed(Can.DECIDE_TITLES)
def restore_award(request: UserRequest, pk: int) -> HttpResponse:
    award = get_object_or_404(Award, pk=pk)

    def submit(form: ReasonForm) -> str:
        services.restore_title(request.user, award, form.cleaned_data["reason"])
        return saved(request, reverse("edit_player", args=[award.player_id]))

    return form_page(request, bind(ReasonForm, request), submit, title=_("Undo the withdrawal"), intro=str(award))


@allowed(Can.EDIT_REGISTER)
def status(request: UserRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk).kept

    def submit(form: StatusForm) -> str:
        data = form.cleaned_data
        services.set_status(request.user, player, data["status"], data["status_since"], data["reason"])
        return saved(request, reverse("edit_player", args=[pk]))

    intro = _("%s. Retired and deceased players and guests are left off the lists not yet published.") % player
    return form_page(
        request, bind(StatusForm, request, instance=player), submit, title=_("Player’s status"), intro=intro
    )
