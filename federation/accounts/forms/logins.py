from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext_lazy as _

from federation.accounts.forms.accounts import ShortPasswordHelp
from federation.accounts.services.accounts import accounts_named, stored_username
from federation.accounts.services.throttle import Limit, refund, spend
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.phones import mobile_number

CODE_INPUT = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
# A failed login by mobile number takes as long as this many accounts would, so its time tells nothing.
MIN_PASSWORD_CHECKS = 3


@contextmanager
def _throttled(*limits: Limit) -> Iterator[None]:
    """Only tries that fail are counted."""
    try:
        spent = spend(*limits)
    except RefusalError as refusal:
        raise forms.ValidationError(str(refusal)) from refusal
    yield
    refund(spent)


def _confirming(user: Any) -> Limit:
    return Limit(f"confirm {user.pk} {user.password}", 5, 15)


class LoginForm(AuthenticationForm):
    """A venue shares one address, so the tight limit is on a name at an address. A browser that has logged in to
    the account before is counted apart, and nobody else's guesses lock it out."""

    def __init__(self, *args: Any, address: str, known_browser: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address, self.known_browser = address, known_browser
        self.fields["username"].label = _("Username or mobile number")

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        typed = self.cleaned_data["username"]
        if mobile_number(typed):
            found = accounts_named(typed).exclude(username=typed).order_by("pk").values_list("username", flat=True)
            names = sorted(found, key=lambda name: not self._knows(name))
            # The password tells whose number it is. Only the last try's refusal is shown, which is the same for all.
            for name in names:
                with suppress(forms.ValidationError):
                    return self._try_account(name)
            return self._try_account(typed, padding=MIN_PASSWORD_CHECKS - len(names))
        return self._try_account(stored_username(typed))

    def _knows(self, name: str) -> bool:
        return self.known_browser.partition(" ")[2] == name

    def _try_account(self, name: str, padding: int = 0) -> dict[str, Any]:
        self.cleaned_data["username"] = name
        # Guesses are counted against one password, so setting a new one lifts the lock-out.
        target = f"{name} {User.objects.filter(username=name).values_list('password', flat=True).first()}"
        if self._knows(name):
            limits = [Limit(f"browser {self.known_browser} for {target}", 10, 15)]
        else:
            limits = [
                Limit(f"login {target} at {self.address}", 5, 15),
                Limit(f"login {target}", 30, 60),
                Limit(f"logins at {self.address}", 500, 15),
            ]
        with _throttled(*limits):
            for _check in range(padding):
                make_password(self.cleaned_data["password"])
            return super().clean()


class ChangePasswordForm(ShortPasswordHelp, PasswordChangeForm):
    def clean_old_password(self) -> str:
        with _throttled(_confirming(self.user)):
            return super().clean_old_password()


class CodeForm(forms.Form):
    code = forms.CharField(label=_("Code"), max_length=40, widget=forms.TextInput({**CODE_INPUT, "autofocus": True}))


class PasswordForm(forms.Form):
    """It is asked again before a change to the second factor, in case the browser was left open."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        with _throttled(_confirming(self.user)):
            if not self.user.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("That password is wrong."))


class DeviceForm(PasswordForm):
    code = forms.CharField(
        label=_("The six digits that the app shows"),
        max_length=40,
        widget=forms.TextInput({**CODE_INPUT, "inputmode": "numeric"}),
    )
    field_order = ["code", "password"]


class ForgottenPasswordForm(forms.Form):
    name = forms.CharField(label=_("Username or e-mail address"), max_length=254)
