import secrets
from typing import Any
from urllib.parse import quote, unquote

from django.conf import settings
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.accounts.forms.logins import ForgottenPasswordForm, LoginForm
from federation.accounts.services import accounts
from federation.web.middleware import SECOND_FACTOR_PASSED
from federation.web.views import bind, form_page

KNOWN_BROWSER = "known_browser"
LOGIN_NAME = "login_name"  # In the session, from a page that has already asked for it.
YEAR = 365 * 24 * 3600


class Login(LoginView):
    template_name = "federation/accounts/login.html"
    form_class = LoginForm

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.request.session.get(LOGIN_NAME, "")}

    def get_form_kwargs(self) -> dict[str, Any]:
        known = self.request.get_signed_cookie(KNOWN_BROWSER, "", max_age=YEAR) or ""
        return {
            **super().get_form_kwargs(),
            "address": self.request.META["REMOTE_ADDR"],
            "known_browser": unquote(known),
        }

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        self.request.session.pop(SECOND_FACTOR_PASSED, None)
        response.set_signed_cookie(
            KNOWN_BROWSER,
            quote(f"{secrets.token_hex(8)} {form.get_user().username}"),
            max_age=YEAR,
            path=reverse("login"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response


def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        title = _(
            "This site sends no mail. Ask your unit, your coach or the administrator for a link to set a password."
        )
        return render(request, "message.html", {"title": title})

    def submit(form: ForgottenPasswordForm) -> HttpResponse:
        accounts.request_password_mail(form.cleaned_data["name"], request.META["REMOTE_ADDR"])
        title = _("If that account has an e-mail address, a link is on its way. If none comes, ask an administrator.")
        return render(request, "message.html", {"title": title})

    form = bind(ForgottenPasswordForm, request)
    return form_page(request, form, submit, title=_("Forgot your password?"), button=_("Mail me a link"))
