from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.forms import ReasonForm
from federation.register.models import Player
from federation.site.permissions import Can
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, page_of_players, perform
from ratings.national.closing.services.opening import opening_standing
from ratings.national.queries import current_revisions, standings
from tournaments.corrections import queries
from tournaments.corrections.forms import MergeForm
from tournaments.corrections.models import Correction, Merge
from tournaments.corrections.services import duplicates
from tournaments.corrections.tables import DuplicateTable
from tournaments.corrections.views.proposals import own_record, proposal_page
from tournaments.reports.queries.reports import approved_entrants

EVENTS_SHOWN = 8


@allowed(Can.EDIT_REGISTER)
def queue(request: UserRequest) -> HttpResponse:
    table, job = DuplicateTable(request, queries.likely_duplicates()), duplicates.latest_search()
    return table_page(request, table, "tournaments/corrections/duplicates.html", job=job)


@require_POST
@allowed(Can.EDIT_REGISTER)
def search(request: UserRequest) -> HttpResponse:
    return perform(request, lambda: duplicates.request_search(request.user), "", reverse("duplicates"))


@require_POST
@allowed(Can.EDIT_REGISTER)
def dismiss(request: UserRequest, pk: int, other_pk: int) -> HttpResponse:
    pair, done = (own_record(pk), own_record(other_pk)), _("They won't be listed again.")
    return perform(request, lambda: duplicates.dismiss(request.user, *pair), done, reverse("duplicates"))


@allowed(Can.CLOSE_PERIODS)
def choose(request: UserRequest, pk: int) -> HttpResponse:
    player = own_record(pk)
    query = request.GET.get("q", player.name).strip()[:100]
    page = page_of_players(request, query)
    others = [other for other in page.items if other != player]
    context = {"player": player, "query": query, "page": page, "others": others}
    return render(request, "tournaments/corrections/choose.html", context)


def _profile(player: Player) -> dict[str, Any]:
    latest = current_revisions().last()
    entered = approved_entrants().filter(player=player).order_by("-report__event__last_day")
    return {
        "player": player,
        "opening": opening_standing(player).rating,
        "standing": standings(latest, [player.pk]).get(player.pk) if latest else None,
        "awards": player.awards.filter(revoked_on=None, withdrawn_on=None).select_related("title"),
        "events": entered.values_list("report__event__last_day", "report__event__name", "unit__name")[:EVENTS_SHOWN],
    }


@allowed(Can.CLOSE_PERIODS)
def merge(request: UserRequest, pk: int, other_pk: int) -> HttpResponse:
    players = sorted((own_record(pk), own_record(other_pk)), key=lambda player: player.pk)
    correction = Correction(kind=Correction.Kind.MERGE)

    def arguments(form: MergeForm) -> dict[str, Any]:
        duplicate, kept = sorted(players, key=lambda player: player.pk == form.cleaned_data["kept"])
        correction.player = kept
        return {"duplicate": duplicate.pk, "before": {"id": duplicate.public_id}, "after": {"id": kept.public_id}}

    form = bind(MergeForm, request, players=players)
    profiles = list(map(_profile, players))
    return proposal_page(
        request, form, correction, arguments, template="tournaments/corrections/merge.html", profiles=profiles
    )


@allowed(Can.CLOSE_PERIODS)
def undo(request: UserRequest, pk: int) -> HttpResponse:
    record = get_object_or_404(Merge, duplicate=pk, undone_at=None)
    ids = {"before": {"id": record.kept.public_id}, "after": {"id": record.duplicate.public_id}}
    return proposal_page(
        request,
        bind(ReasonForm, request),
        Correction(kind=Correction.Kind.UNMERGE, player=record.kept),
        lambda _form: {"merge": record.pk, "duplicate": pk, **ids},
        intro=str(record),
    )
