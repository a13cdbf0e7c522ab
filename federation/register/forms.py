from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput
from federation.core.models import User
from federation.core.names import romanised
from federation.register.models import Arbiter, Award, Club, Player, Title, Unit
from federation.register.queries.lookalikes import lookalike_warning
from federation.site.permissions import Can, RoleKind, can
from federation.site.switches import said_if_on


class RegisterForm(forms.ModelForm):
    """A change needs a reason, and what identifies a record is permanent."""

    reason = forms.CharField(label=_("Reason for the change"), max_length=500)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            del self.fields["reason"]
        for name in {"public_id", "code"} & self.fields.keys():
            self.fields[name].disabled = bool(self.instance.pk)
        if "public_id" in self.fields and not self.instance.pk:
            self.fields["public_id"].required = False
            self.fields["public_id"].help_text = _("Public and permanent. Leave it empty to have one generated.")


class PlayerForm(RegisterForm):
    since = forms.DateField(
        label=_("Day of the transfer or rename"),
        required=False,
        widget=DateInput(),
        help_text=_("If the name or the unit changes. Leave it empty for today."),
    )
    is_typo = forms.BooleanField(label=_("This only fixes a typo: it is no transfer or rename"), required=False)
    field_order = ["public_id", "name", "latin_name", "sex", "unit", "since", "is_typo"]
    is_another = forms.BooleanField(label=_("This is another person"), required=False)

    class Meta:
        model = Player
        fields = ["public_id", "name", "latin_name", "sex", "unit", "birth_date", "guardian", "phone", "coach", "club"]
        widgets = {"birth_date": DateInput()}
        help_texts = dict.fromkeys(
            ("birth_date", "guardian", "phone", "coach", "club"), _("Never shown to the public.")
        )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        latin = self.fields["latin_name"]
        latin.help_text = _("For certificates, English pages and the search. Leave it empty to use the pinyin.")
        latin.widget.attrs["placeholder"] = romanised(self.instance.name)
        if not self.instance.pk:
            del self.fields["since"], self.fields["is_typo"]
        if not self.data.get("is_another"):
            self.fields["is_another"].widget = forms.HiddenInput()

    def clean(self) -> None:
        """Twins exist, so a likeness only asks for a second look."""
        super().clean()
        identity = {name: self.cleaned_data.get(name) for name in ("name", "unit", "birth_date")}
        if self.errors or self.cleaned_data["is_another"] or not identity.keys() & set(self.changed_data):
            return
        if warning := lookalike_warning(Player(pk=self.instance.pk, **identity)):
            self.fields["is_another"].widget = forms.CheckboxInput()
            self.add_error("is_another", warning)


class ArbiterForm(RegisterForm):
    user = forms.ModelChoiceField(User.objects.filter(roles__kind=RoleKind.ARBITER), label=_("Account"), required=False)

    class Meta:
        model = Arbiter
        fields = ["public_id", "name", "unit", "grade", "grade_since", "valid_until", "user"]
        widgets = {"grade_since": DateInput(), "valid_until": DateInput()}
        help_texts = {
            "grade_since": _("For a promotion, give the new grade and its day. Earlier events keep the earlier grade.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["user"].label_from_instance = lambda user: f"{user} ({user.username})"  # type: ignore[attr-defined]


class UnitForm(RegisterForm):
    class Meta:
        model = Unit
        fields = ["name", "kind"]


class UnitMergeForm(forms.Form):
    kept = forms.ModelChoiceField(Unit.objects.all(), label=_("The unit to keep"))
    reason = forms.CharField(label=_("Reason"), max_length=500)


class ClubForm(RegisterForm):
    class Meta:
        model = Club
        fields = ["name", "kind", "unit", "contact", "phone"]
        help_texts = {"phone": _("Only staff see the contact person and the telephone.")}


class ClubMergeForm(forms.Form):
    kept = forms.ModelChoiceField(Club.objects.all(), label=_("The club or school to keep"))
    reason = forms.CharField(label=_("Reason"), max_length=500)


class TitleForm(RegisterForm):
    class Meta:
        model = Title
        fields = ["code", "name_zh", "name_en", "level", "for_women", "spellings"]
        widgets = {"spellings": forms.Textarea({"rows": 4})}


class BasisField(forms.ChoiceField):
    def __init__(self) -> None:
        lifts = _("A title won by placing lifts the rating on the first list after its day.")
        super().__init__(label=_("Basis"), choices=Award.bases_in_use, help_text=said_if_on("national", lifts))


class AwardForm(forms.Form):
    title = forms.ModelChoiceField(Title.objects.all(), label=_("Title"))
    awarded_on = forms.DateField(
        label=_("Awarded on"), required=False, widget=DateInput(), help_text=_("It may be empty for an old title.")
    )
    basis = BasisField()
    reason = forms.CharField(label=_("Source or reason"), max_length=500)

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not can(user, Can.DECIDE_TITLES):
            self.fields["basis"].choices = Award.Basis.choices[:1]  # type: ignore[attr-defined]
