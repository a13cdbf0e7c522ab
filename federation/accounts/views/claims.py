from django import forms
from django.contrib.auth import login
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.accounts import permissions
from federation.accounts.forms.claims import ClaimForm, ClaimSignupForm
from federation.accounts.models import Claim
from federation.accounts.services import claims
from federation.core.forms import ReasonForm
from federation.core.models import User
from federation.register.models import Player
from federation.register.queries.players import search_players
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, perform, saved


def claim(request: HttpRequest, public_id: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=public_id)

    def submit(form: forms.BaseForm) -> str:
        if isinstance(form, ClaimSignupForm):
            user = form.save(commit=False)
            user.language = request.LANGUAGE_CODE
            claims.make_claim(user, player, form.cleaned_data["proof"])
            login(request, user)
        elif isinstance(request.user, User):
            claims.make_claim(request.user, player, form.cleaned_data["proof"])
        return reverse("desk")

    form_class: type[forms.BaseForm] = ClaimForm if request.user.is_authenticated else ClaimSignupForm
    form = bind(form_class, request, initial={"name": player.name})
    return form_page(request, form, submit, "federation/accounts/claim.html", player=player, button=_("Send the claim"))


@allowed()
def claim_list(request: UserRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:100]
    found = permissions.visible_claims(request.user).exclude(state=Claim.State.ENDED)
    if query:
        found = found.filter(Q(player__in=search_players(query).values("pk")) | Q(user__username__iexact=query))
    page = page_of(request, found.order_by("-state", "-pk"))
    return render(request, "federation/accounts/claims.html", {"page": page, "query": query})


@require_POST
@allowed()
def confirm(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(permissions.visible_claims(request.user), pk=pk)
    return perform(request, lambda: claims.confirm(request.user, found), _("Saved."), "claims")


@allowed()
def end(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(permissions.visible_claims(request.user), pk=pk)

    def submit(form: ReasonForm) -> str:
        claims.end(request.user, found, form.cleaned_data["reason"])
        return saved(request, reverse("claims"))

    title = _("Refuse or end the claim")
    return form_page(
        request, bind(ReasonForm, request), submit, decides_on=found, title=title, intro=str(found), button=title
    )


@require_POST
@allowed()
def take_back(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(request.user.claims, pk=pk)
    return perform(request, lambda: claims.end(request.user, found, ""), _("Saved."), "desk")
