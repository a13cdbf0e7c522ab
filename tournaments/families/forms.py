from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.accounts.forms.accounts import NewAccountForm
from federation.core.forms import DateInput, UploadField, text_box
from federation.core.photos import MAX_PHOTO_BYTES
from federation.core.validators import validate_past_date, validate_public_id
from federation.register.models import Club, Player, Sex, Title, Unit
from federation.site.switches import is_on
from tournaments.competitions.models import SignupRequest


def _grade(label: Any, **kwargs: Any) -> forms.ModelChoiceField:
    titles = Title.objects.order_by("level", "for_women")
    return forms.ModelChoiceField(titles, label=label, required=False, empty_label=_("No grade"), **kwargs)


def _club() -> forms.ModelChoiceField:
    hint = _(
        "Its coach then sees the player's grades, entries and certificates, and can help you set a forgotten password."
    )
    return forms.ModelChoiceField(Club.objects.all(), label=_("Club or school"), required=False, help_text=hint)


def _certificate(required: bool) -> UploadField:
    return UploadField(
        MAX_PHOTO_BYTES,
        label=_("The certificate"),
        required=required,
        # HEIC is not named, so an iPhone hands over a JPEG.
        widget=forms.FileInput({"accept": "image/*,application/pdf", "data-photo": True}),
        help_text=_("A photo as your phone made it, or a PDF. Only you and the federation's staff see it."),
    )


class CertificateForm(forms.Form):
    file = _certificate(required=True)


class ClubChoiceForm(forms.Form):
    club = _club()


class GradeForm(forms.Form):
    """A linked account sends a new certificate with this. Its subclasses ask for the link, and for the account."""

    grade = _grade(_("The player's highest grade"), help_text=_("A provisional or a regional grade counts too."))
    file = _certificate(required=False)
    remarks = text_box(
        _("Remarks"),
        required=False,
        rows=2,
        max_length=500,
        help_text=_("Such as your telephone number and your coach. Only your unit and the federation's staff see it."),
    )

    guardian = forms.CharField(
        label=_("Guardian's name"), required=False, max_length=100, help_text=_("Needed for a player under 14.")
    )
    consents = forms.BooleanField(
        label=_("I am the player's parent or guardian, and I consent to the privacy notice above."), required=False
    )

    folded: tuple[str, ...] = ("club", "stated_id", "remarks", "email")

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The page shows each group apart, and folds away what few people need."""
        group_of = dict.fromkeys(("username", "password1", "password2"), "account")
        group_of |= dict.fromkeys(("guardian", "consents"), "consent") | dict.fromkeys(self.folded, "folded")
        found: dict[str, list[forms.BoundField]] = {}
        for field in self:
            if not field.field.disabled:
                found.setdefault(group_of.get(field.name, "player"), []).append(field)
        return found

    @property
    def has_folded_input(self) -> bool:
        return any(field.value() for field in self.groups.get("folded", ()))

    @property
    def certificate(self) -> SignupRequest:
        names = ["name", "sex", "birth_date", "unit", "stated_id", "grade", "club", "remarks"]
        names += ["guardian"] * self.cleaned_data["consents"]
        return SignupRequest(**{name: self.cleaned_data[name] for name in names if name in self.cleaned_data})


class IdentityForm(GradeForm):
    name = forms.CharField(label=_("The player's real name"), max_length=100)
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "—"), *Sex.choices])
    birth_date = forms.DateField(
        label=_("Birth date"), widget=DateInput(), validators=[validate_past_date], help_text=_("It is never public.")
    )
    unit = forms.ModelChoiceField(Unit.objects.all(), label=_("Unit"), help_text=_("Your province or city."))
    stated_id = forms.CharField(
        label=_("Player ID, if you have one"), required=False, max_length=32, validators=[validate_public_id]
    )

    club = _club()

    field_order = ["name", "sex", "birth_date", "unit", "grade", "file", "club", "stated_id", "remarks"]

    def __init__(self, *args: Any, named: Player | None = None, **kwargs: Any) -> None:
        """Someone who comes from a player's page is not asked what the register already knows."""
        super().__init__(*args, **kwargs)
        if named:
            known = {"name": named.name, "sex": named.sex, "unit": named.unit_id, "stated_id": named.public_id}
            self.initial, self.folded = {**self.initial, **known}, ("club", "email")
            for name in known:
                self.fields[name].disabled, self.fields[name].validators = True, []
        if named or not is_on("grades"):
            del self.fields["grade"], self.fields["file"]


class SignupForm(IdentityForm, NewAccountForm):
    field_order = [*IdentityForm.field_order, "email", "username", "password1", "password2"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)  # it would scroll past the player's fields
        for name in ("password1", "password2"):
            self.fields[name].widget.render_value = True  # or an error elsewhere would empty them


class PrivacyNoticeForm(forms.Form):
    text = text_box(_("Privacy notice"), rows=12, max_length=10_000)


class VerificationCorrectionForm(forms.Form):
    grade = _grade(_("The highest grade shown"))
    moves_start = forms.BooleanField(
        label=_("Also correct the starting rating"),
        required=False,
        help_text=_("For the verification that fixed it. The player's open events are rated again."),
    )
    undoes = forms.BooleanField(
        label=_("Undo it, as this is the wrong person"),
        required=False,
        help_text=_("The account loses this player, and the request waits again."),
    )
    reason = text_box(_("Reason"), rows=2)

    @property
    def choices_made(self) -> str:
        """A confirmation carries these, so that it is of what was previewed."""
        data = self.cleaned_data
        return f"{data['grade'].pk if data['grade'] else 0}:{data['moves_start']:d}:{data['undoes']:d}"


class VerificationForm(forms.Form):
    player = forms.ChoiceField(required=False)
    grade = _grade(_("The highest grade shown"))
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("Needed for a refusal. The player sees it."))

    def __init__(self, *args: Any, candidates: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.players = {str(player.pk): player for player in candidates}
        self.fields["player"].choices = [(key, key) for key in (*self.players, "new")]  # type: ignore[attr-defined]
