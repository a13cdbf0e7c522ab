from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from federation.accounts import permissions
from federation.accounts.services import claims
from federation.core.forms import ReasonForm
from federation.register.queries.players import search_players
from federation.web.tables import Buttons, Column, DeskTable, table_page
from federation.web.views import UserRequest, allowed, bind, form_page, saved


class ClaimTable(DeskTable):
    player = Column(
        _("Player"),
        order_by="player__pinyin_key",
        url=lambda claim: claim.player.get_absolute_url(),
        note=lambda claim: claim.player.public_id,
    )
    unit = Column(_("Unit"), accessor="player__unit")
    account = Column(_("Account"), accessor="user__username", note=lambda claim: claim.user.name)
    created_at = Column(_("Date"), style="short")
    buttons = Buttons("federation/accounts/claim_buttons.html")

    search_hint = _("Name, pinyin, initials or ID")
    export_name = "players-accounts"

    def search(self, rows: QuerySet[Any], query: str) -> QuerySet[Any]:
        return rows.filter(Q(player__in=search_players(query).values("pk")) | Q(user__username__iexact=query))


@allowed()
def claim_list(request: UserRequest) -> HttpResponse:
    table = ClaimTable(request, permissions.visible_claims(request.user))
    return table_page(request, table, title=_("Linked accounts"))


@allowed()
def end(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(permissions.visible_claims(request.user), pk=pk)

    def submit(form: ReasonForm) -> str:
        claims.unlink(request.user, found, form.cleaned_data["reason"])
        return saved(request, reverse("claims"))

    title = _("Unlink the account")
    return form_page(
        request, bind(ReasonForm, request), submit, decides_on=found, title=title, intro=str(found), button=title
    )
