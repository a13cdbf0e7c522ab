from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, UploadField
from federation.core.models import User
from federation.core.names import tidy
from federation.core.phones import mobile_number
from federation.core.photos import MAX_PHOTO_BYTES
from federation.core.validators import validate_past_date
from tournaments.competitions.models import BIRTHS, Section, SignupRequest
from tournaments.entering import queries
from tournaments.entering.forms.questions import AnswersForm
from tournaments.entering.services.entering import Child, Offer
from tournaments.families.forms import IdentityForm
from tournaments.families.services import consent


class FamilyForm(forms.Form):
    """It asks for a guardian's consent, and makes an account for someone who is not logged in."""

    phone = forms.CharField(
        label=_("Mobile number"),
        max_length=30,
        widget=forms.TextInput({"type": "tel", "autocomplete": "username"}),
        help_text=_("You log in with it, and the organiser can reach you on it."),
    )
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text=_("At least 8 characters, and not only digits."),
    )
    guardian = IdentityForm.base_fields["guardian"]
    consents = IdentityForm.base_fields["consents"]

    def __init__(self, *args: Any, has_account: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_account:
            del self.fields["phone"], self.fields["password"]

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in FamilyForm.base_fields]

    def clean_phone(self) -> str:
        if (number := mobile_number(self.cleaned_data["phone"])) is None:
            raise forms.ValidationError(
                _("Give 11 digits, or for a number abroad begin with + and the country's code.")
            )
        return number

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not ((number := self.cleaned_data.get("phone")) and queries.accounts_with_number(number).exists()):
            validate_password(password)
        return password

    @property
    def consenting_guardian(self) -> str:
        return str(self.cleaned_data.get("guardian", "")) if self.cleaned_data.get("consents") else ""

    def new_account(self, language: str) -> User:
        data = self.cleaned_data
        user = User(
            name=data["guardian"] or data.get("name") or str(_("Parent")), phone=data["phone"], language=language
        )
        user.set_password(data["password"])
        return user


class ChildForm(FamilyForm):
    name = IdentityForm.base_fields["name"]
    sex = IdentityForm.base_fields["sex"]
    birth_date = IdentityForm.base_fields["birth_date"]
    unit = IdentityForm.base_fields["unit"]
    grade = IdentityForm.base_fields["grade"]

    def __init__(self, *args: Any, sections: Sequence[Section], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if all(each.admits_every_grade for each in sections):
            del self.fields["grade"]

    def clean(self) -> None:
        super().clean()
        if consent.is_young(self.cleaned_data.get("birth_date")) and not self.consenting_guardian:
            self.add_error("consents", _("A player under 14 needs a guardian's name and consent."))

    @property
    def child(self) -> SignupRequest:
        stated = {name: self.cleaned_data.get(name) for name in ("sex", "birth_date", "unit", "grade")}
        return SignupRequest(name=tidy(self.cleaned_data["name"]), guardian=self.consenting_guardian, **stated)


class CodeForm(FamilyForm):
    code = forms.CharField(
        label=_("Claim code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )


class EntryForm(AnswersForm):
    section = forms.TypedChoiceField(label=_("Section"), coerce=int)
    birth_date = forms.DateField(label=_("Birth date"), widget=DateInput(), validators=[validate_past_date, BIRTHS[0]])
    alias = forms.CharField(
        label=_("Your alias"), required=False, max_length=30, help_text=_("Leave it empty for a number")
    )
    certificate = UploadField(
        MAX_PHOTO_BYTES,
        label=_("The certificate"),
        required=False,
        widget=forms.FileInput({"accept": "image/*,application/pdf", "data-photo": True}),
        help_text=_("Needed for a section with a lowest grade. Only you and the federation's staff see it."),
    )

    def __init__(self, *args: Any, child: Child, offers: Sequence[Offer], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offers = [each for each in offers if not each.verdict.refusal]
        self.sections = {each.section.pk: each.section for each in self.offers}
        # A section that refuses the child is left to the gate, which says why.
        self.fields["section"].choices = [(each.section.pk, "") for each in offers]  # type: ignore[attr-defined]
        self._open = {each.section.pk: each.section for each in offers}
        own = [each for each in self.offers if not each.verdict.plays_up] or self.offers
        self.initial["section"] = own[0].section.pk if len(own) == 1 else None
        fitting = self.sections.values()
        is_asked = {
            "birth_date": not child.birth_date and any(each.age_limit for each in fitting),
            "alias": any(each.event.pseudonymous for each in fitting),
            "certificate": child.pk is None and any(each.lowest for each in fitting),
        }
        self.fields = {name: field for name, field in self.fields.items() if is_asked.get(name, True)}

    @property
    def chosen(self) -> Section:
        return self._open[self.cleaned_data["section"]]
