from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.register.models import Sex, Unit
from federation.site.switches import is_on
from ratings.pools.models import POOLS
from ratings.rankings.ages import band_choices


class ChoiceForm(forms.Form):
    """This is a page's filter. What the address leaves out takes its default."""

    unit = forms.ModelChoiceField(
        Unit.objects.all(), label=_("Unit"), required=False, to_field_name="name", empty_label=_("All")
    )

    def __init__(self, asked: Any) -> None:
        self.defaults = self.default_values()
        super().__init__({**self.defaults, **{name: value for name, value in asked.items() if value}})

    def default_values(self) -> dict[str, Any]:
        return {}

    def chosen(self, name: str) -> Any:
        """A field that is wrong takes its default too, and the page shows its error."""
        self.is_valid()
        return self.cleaned_data.get(name, self.defaults.get(name))


class YearForm(ChoiceForm):
    year = forms.IntegerField(label=_("Year"), min_value=1950, max_value=2199)
    field_order = ["year"]

    def default_values(self) -> dict[str, Any]:
        return {"year": timezone.localdate().year}


class ActivityForm(YearForm):
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", _("All")), *Sex.choices], required=False)


def rating_sources() -> list[tuple[str, Any]]:
    national = [("national", _("National ratings"))] if is_on("national") else []
    pools = [(code, f"{_('Open ratings')} · {name}") for code, name in POOLS.items()] if is_on("open") else []
    return national + pools


class AgeForm(ChoiceForm):
    age = forms.ChoiceField(label=_("Age band"), choices=band_choices)
    sex = forms.ChoiceField(label=_("Sex"), choices=Sex.choices)
    source = forms.ChoiceField(label=_("Rating"), choices=rating_sources, required=False)
    field_order = ["age", "sex", "source"]

    def default_values(self) -> dict[str, Any]:
        return {"age": "u20", "sex": Sex.MAN.value, "source": next((code for code, _name in rating_sources()), "")}
