from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.competitions.queries import sections_on
from tournaments.prizes.models import Issuer, PrizeRule, SpecialAward

OF_A_TOTAL = ("of", "grouping", "boys", "girls", "others")
SHARES = ("first_share", "second_share", "third_share")


class RuleForm(forms.ModelForm):
    class Meta:
        model = PrizeRule
        fields = ["places", *SHARES, "ranking", *OF_A_TOTAL, "sections"]
        widgets = {"sections": forms.CheckboxSelectMultiple}
        help_texts = {
            "places": _("Or leave it empty, and give the shares below."),
            "ranking": _(
                "It applies to mixed fields. For further prizes for girls, save one rule for all and one for girls."
            ),
            "sections": _("Tick none for all of them."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sections = sections_on(self.instance.competition)
        self.fields["sections"].queryset = sections  # type: ignore[attr-defined]
        unasked = {
            *(["ranking"] if self.instance.is_total else OF_A_TOTAL),
            *("sections", "grouping") * (len(sections) < 2),
        }
        self.fields = {name: field for name, field in self.fields.items() if name not in unasked}

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        shares = [data[name] or 0 for name in SHARES]
        if bool(data["places"]) == any(shares) and (any(shares) or not self.instance.is_total):
            self.add_error("places", _("Give either a number of places or the shares."))
        if sum(shares) > 100 or shares != sorted(shares, key=lambda share: not share):
            self.add_error("first_share", _("The shares begin with the first prizes, and add up to 100 at most."))
        if self.instance.is_total and not any(data[name] for name in ("boys", "girls", "others")):
            self.add_error("others", _("Say how many players count."))


class SpecialAwardForm(forms.ModelForm):
    class Meta:
        model = SpecialAward
        fields = ["title", "recipients"]
        help_texts = {
            "title": _("Such as Outstanding Coach, or Best Organised Club."),
            "recipients": _("One person or club to a line. It can be filled in later."),
        }


class IssuerForm(forms.ModelForm):
    class Meta:
        model = Issuer
        fields = ["name"]
        help_texts = {"name": _("Leave it empty for the competition’s organising committee.")}
