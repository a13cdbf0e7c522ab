from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts.forms.accounts import TokenForm
from federation.accounts.services import tokens
from federation.accounts.views.secrets import just_made, show_at
from federation.web.views import UserRequest, allowed, bind, form_page, perform


@never_cache
@allowed()
def token_list(request: UserRequest) -> HttpResponse:
    live = request.user.tokens.filter(revoked_at=None)

    def submit(form: TokenForm) -> HttpResponse:
        return show_at(request, request.path, {"secret": tokens.create_token(request.user, form.cleaned_data["name"])})

    return form_page(
        request, bind(TokenForm, request), submit, "federation/accounts/tokens.html", tokens=live, **just_made(request)
    )


@require_POST
@allowed()
def revoke(request: UserRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    return perform(request, lambda: tokens.revoke_token(request.user, token), _("Saved."), "tokens")
