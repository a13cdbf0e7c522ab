from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.setup.places import PROVINCES
from federation.site.forms import SystemsForm
from federation.site.models import Federation
from federation.site.switches import SYSTEMS


class SetupForm(SystemsForm):
    name = forms.CharField(label=_("Name of the federation"), max_length=100)
    kind = forms.ChoiceField(label=_("What is it?"), choices=Federation.Kind.choices)
    province = forms.ChoiceField(
        label=_("Province"),
        choices=[("", "—"), *((name, name) for name in PROVINCES)],
        required=False,
        help_text=_("Its cities become your units in place of the national ones. Units in use always stay."),
    )

    def clean(self) -> None:
        super().clean()
        kind, province = self.cleaned_data.get("kind"), self.cleaned_data.get("province")
        if kind == Federation.Kind.NATIONAL and province and "kind" in self.changed_data:
            self.cleaned_data["province"] = ""
        elif kind == Federation.Kind.NATIONAL and province:
            self.add_error("province", _("A national federation has no province. Change one of the two."))
        elif kind == Federation.Kind.PROVINCIAL and province == "":
            self.add_error("province", _("Choose the province."))

    @property
    def systems(self) -> list[forms.BoundField]:
        return [self[name] for name in SYSTEMS]

    @property
    def answers(self) -> dict[str, Any]:
        found = {name: self.cleaned_data[name] for name in ("name", "kind", "province")}
        return found | {"systems": [name for name in SYSTEMS if self.cleaned_data[name]]}
