from urllib.parse import parse_qs, urlsplit

import segno
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from federation.accounts.forms.logins import CodeForm, DeviceForm, PasswordForm
from federation.accounts.services import two_factor
from federation.accounts.views.secrets import just_made, show_at
from federation.core.forms import ReasonForm
from federation.core.models import User
from federation.site.permissions import Can
from federation.web.middleware import SECOND_FACTOR_PASSED
from federation.web.views import UserRequest, allowed, bind, form_page, saved

NEW_KEY = "two_factor_key"  # in the session, until a code shows that the app has it


def _next_page(request: UserRequest, otherwise: str) -> str:
    target = request.GET.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return target if is_ours else reverse(otherwise)


def _pass(request: UserRequest) -> None:
    update_session_auth_hash(request, request.user)  # also gives the session a new key
    request.session[SECOND_FACTOR_PASSED] = True


@never_cache
@allowed()
def login_code(request: UserRequest) -> HttpResponse:
    if request.session.get(SECOND_FACTOR_PASSED) or not two_factor.is_on(request.user):
        return redirect(_next_page(request, "desk"))

    def submit(form: CodeForm) -> str:
        two_factor.check_code(request.user, form.cleaned_data["code"])
        _pass(request)
        if (left := two_factor.recovery_codes_left(request.user)) < 3:
            messages.warning(request, _("Recovery codes left: %s. Make new ones under Two-factor login.") % left)
        return _next_page(request, "desk")

    return form_page(
        request, bind(CodeForm, request), submit, "federation/accounts/two_factor/code.html", button=_("Log in")
    )


def _show_codes(request: UserRequest, codes: list[str]) -> HttpResponse:
    return show_at(request, reverse("two_factor"), {"codes": codes}, next=_next_page(request, "two_factor"))


@never_cache
@allowed()
def set_up(request: UserRequest) -> HttpResponse:
    key = request.session.setdefault(NEW_KEY, default_key())

    def submit(form: DeviceForm) -> HttpResponse:
        codes = two_factor.turn_on(request.user, key, form.cleaned_data["code"])
        del request.session[NEW_KEY]
        _pass(request)
        return _show_codes(request, codes)

    address = TOTPDevice(user=request.user, key=key).config_url
    picture = segno.make(address).svg_inline(scale=4, light="#fff", title=_("QR code for the app"))
    is_on = two_factor.is_on(request.user)
    return form_page(
        request,
        bind(DeviceForm, request, user=request.user),
        submit,
        "federation/accounts/two_factor/set_up.html",
        address=address,
        picture=mark_safe(picture),
        secret=parse_qs(urlsplit(address).query)["secret"][0],
        is_on=is_on,
        is_required=not is_on and two_factor.is_required(request.user),
        button=_("Turn on"),
    )


@never_cache
@allowed()
def overview(request: UserRequest) -> HttpResponse:
    if not two_factor.is_on(request.user):
        return redirect("set_up_two_factor")
    if made := just_made(request):
        return render(
            request, "federation/accounts/two_factor/recovery_codes.html", made | {"next": _next_page(request, "desk")}
        )

    def submit(form: PasswordForm) -> str | HttpResponse:
        if "turn_off" not in request.POST:
            return _show_codes(request, two_factor.renew_recovery_codes(request.user))
        two_factor.turn_off(request.user)
        del request.session[SECOND_FACTOR_PASSED]
        return saved(request, reverse("desk"))

    return form_page(
        request,
        bind(PasswordForm, request, user=request.user),
        submit,
        "federation/accounts/two_factor/overview.html",
        left=two_factor.recovery_codes_left(request.user),
        is_required=two_factor.is_required(request.user),
    )


@allowed(Can.ADMINISTER)
def reset(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_operator=False)

    def submit(form: ReasonForm) -> str:
        two_factor.reset(request.user, person, form.cleaned_data["reason"])
        return saved(request, reverse("account", args=[pk]))

    title = _("Reset two-factor login")
    intro = _("First make sure, in person or by phone, that it is %s who asks. Their logins end.") % person
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=intro, button=title)
