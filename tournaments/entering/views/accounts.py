"""The account that is made on the way. Its limits count by number or account, since a school shares one address."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from federation.accounts.services import throttle
from federation.accounts.views.logins import LOGIN_NAME
from federation.core.errors import RefusalError
from federation.core.models import User
from tournaments.competitions.models import PrivacyNotice
from tournaments.entering import queries
from tournaments.entering.forms.entering import FamilyForm

TRIES_AN_HOUR = 10
TRIES_AN_HOUR_AT_AN_ADDRESS = 2000


def count_try(request: HttpRequest, form: FamilyForm, what: str) -> None:
    who = request.user.pk or form.cleaned_data["phone"]
    throttle.spend(
        throttle.Limit(f"{what} by {who}", TRIES_AN_HOUR, 60),
        throttle.Limit(f"{what} at {request.META.get('REMOTE_ADDR', '')}", TRIES_AN_HOUR_AT_AN_ADDRESS, 60),
    )


def login_first(request: HttpRequest, form: FamilyForm, next_url: str) -> HttpResponse | None:
    """A number that has an account goes through the login page, with its limits and its second factor."""
    if request.user.is_authenticated or not queries.accounts_with_number(form.cleaned_data["phone"]).exists():
        return None
    request.session[LOGIN_NAME] = form.cleaned_data["phone"]
    messages.info(request, _("This number already has an account. Log in to go on."))
    return redirect_to_login(next_url)


def account_of(request: HttpRequest, form: FamilyForm) -> User:
    """A new one is not saved yet."""
    return request.user if isinstance(request.user, User) else form.new_account(request.LANGUAGE_CODE)


def log_in(request: HttpRequest, user: User) -> None:
    if not request.user.is_authenticated:
        login(request, user)


def require_same_notice(request: HttpRequest, notice: PrivacyNotice) -> None:
    if request.POST.get("notice", "0") != str(notice.pk or 0):
        raise RefusalError(_("The privacy notice has just changed. Read it again, then send the form."))
