from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import BaseUserCreationForm, SetPasswordForm
from django.utils.translation import gettext_lazy as _

from federation.accounts.models import Invitation
from federation.accounts.services.accounts import grantable_roles
from federation.core.models import User
from federation.core.phones import mobile_number
from federation.register.models import Arbiter, Club, Unit
from federation.site.permissions import RoleKind


def _check_unit(form: forms.BaseForm) -> None:
    if form.cleaned_data.get("kind") != RoleKind.UNIT_OFFICER:
        form.cleaned_data["unit"] = None
    elif not form.cleaned_data.get("unit"):
        form.add_error("unit", _("A unit officer needs a unit."))
    if form.cleaned_data.get("kind") != RoleKind.COACH:
        form.cleaned_data["club"] = None
    elif not form.cleaned_data.get("club"):
        form.add_error("club", _("A coach belongs to a club or a school. Add it to the register first if need be."))


class InvitationForm(forms.ModelForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    kind = forms.ChoiceField(label=_("Role"), required=False)
    arbiter = forms.ModelChoiceField(
        Arbiter.objects.filter(user=None), label=_("Entry in the register of arbiters"), required=False
    )

    class Meta:
        model = Invitation
        fields = ["name", "email", "kind", "unit", "club", "arbiter"]
        help_texts = {"unit": _("For a unit officer."), "club": _("For a coach.")}

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        roles = [(kind.value, kind.label) for kind in grantable_roles(user)]
        self.fields["kind"].choices = [*roles, ("", _("No role (a pairing officer)"))]  # type: ignore[attr-defined]
        self.fields["arbiter"].label_from_instance = lambda a: f"{a} ({a.public_id})"  # type: ignore[attr-defined]
        self.initial["kind"] = RoleKind.ARBITER

    def clean(self) -> None:
        super().clean()
        _check_unit(self)
        if self.cleaned_data.get("kind") != RoleKind.ARBITER:
            self.cleaned_data["arbiter"] = None
        elif not self.cleaned_data.get("arbiter"):
            self.add_error("arbiter", _("Choose the arbiter, after adding them to the register if need be."))


class RoleForm(forms.Form):
    kind = forms.ChoiceField(label=_("Role"), choices=RoleKind.choices)
    unit = forms.ModelChoiceField(
        Unit.objects.all(), label=_("Unit"), required=False, help_text=_("For a unit officer.")
    )
    club = forms.ModelChoiceField(
        Club.objects.all(), label=_("Club or school"), required=False, help_text=_("For a coach.")
    )

    def clean(self) -> None:
        super().clean()
        _check_unit(self)


class ShortPasswordHelp(forms.Form):
    """One line replaces Django's list of every validator. A password that fails one is still told why."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = (field for name, field in self.fields.items() if name.endswith(("password1", "password2")))
        first.help_text, second.help_text = _("At least 8 characters, and not only digits."), ""


class NewPasswordForm(ShortPasswordHelp, SetPasswordForm):
    pass


class NewAccountForm(ShortPasswordHelp, BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username", "name", "email"]

    def clean_username(self) -> str:
        """Usernames are unique, so one that was a mobile number would block its owner, and tell that it is in use."""
        username: str = self.cleaned_data["username"]
        if mobile_number(username):
            raise forms.ValidationError(
                _("A username can't be a mobile number. Add the number to your profile later, and log in with it.")
            )
        return username


class ProfileForm(forms.ModelForm):
    language = forms.ChoiceField(label=_("Language of mail"), choices=settings.LANGUAGES)

    class Meta:
        model = User
        fields = ["name", "email", "phone", "language"]
        help_texts = {"phone": _("You can log in with it in place of your username.")}

    def clean_phone(self) -> str:
        if not (typed := self.cleaned_data["phone"]):
            return ""
        if (number := mobile_number(typed)) is None:
            raise forms.ValidationError(
                _("Give 11 digits, or for a number abroad begin with + and the country's code.")
            )
        return number


class TokenForm(forms.Form):
    name = forms.CharField(label=_("The program that will use it"), max_length=100)
