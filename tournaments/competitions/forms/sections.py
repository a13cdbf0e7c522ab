"""A section's row on the competition's form. A new field needs only a place in `Meta.fields` and in `FIRST`."""

from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, YuanField
from federation.register.models import Title
from federation.register.queries.titles import all_titles, titles_by_code
from ratings.national.engine.records import System
from tournaments.competitions.forms.competitions import CompetitionForm
from tournaments.competitions.models import Section
from tournaments.crosstable.draft import MAX_PLAYERS
from tournaments.events.forms import championship_errors
from tournaments.events.models import Event

MAX_SECTIONS = 60
MAX_FEE_YUAN = 10_000
# These are fields of the section's event.
PLAY = ("system", "rounds", "minutes", "increment", "double")
CHAMPIONSHIP = ("group", "division")
# The others are folded away until one is set.
FIRST = ("name", "system", "rounds", "minutes", "increment", "fee")


class SectionForm(forms.ModelForm):
    lowest = forms.ModelChoiceField(Title.objects.all(), label=_("Lowest grade"), required=False)
    highest = forms.ModelChoiceField(Title.objects.all(), label=_("Highest grade"), required=False)
    places = forms.IntegerField(label=_("Most players"), required=False, min_value=2, max_value=MAX_PLAYERS)
    fee = YuanField(label=_("Entry fee (yuan)"), required=False, max_value=MAX_FEE_YUAN)

    class Meta:
        model = Section
        fields = ["name", "born_from", "born_until", "sex", "places", "fee", "lowest", "highest"]
        widgets = {"born_from": DateInput(), "born_until": DateInput()}

    def __init__(self, *args: Any, parent: CompetitionForm, **kwargs: Any) -> None:
        given = kwargs.get("initial") or {}
        kwargs["empty_permitted"] = False
        super().__init__(*args, **kwargs)
        self.parent, is_new = parent, self.instance.pk is None
        self.event_fields = [*PLAY, *CHAMPIONSHIP * ("championship" in parent.fields), *["code"] * is_new]
        self.fields.update(forms.fields_for_model(Event, self.event_fields))
        self.fields["minutes"].required = is_new or parent.instance.is_self_run
        self.fields["sex"].widget.choices = [("", _("No limit")), *list(self.fields["sex"].widget.choices)[1:]]
        titles = sorted(all_titles(), key=lambda title: (title.level, title.for_women))
        for name in ("lowest", "highest"):  # The rows share one query.
            self.fields[name].widget.choices = [("", _("No grade")), *((each.pk, str(each)) for each in titles)]
        if is_new:
            self.fields["code"].required = False
            self.fields["code"].help_text = _("Public and permanent. Leave it empty to have one generated.")
            self.initial.update({"highest": titles_by_code()["grandmaster"].pk, "system": System.SWISS.value} | given)
        else:
            self.initial.update(forms.model_to_dict(self.instance.event, self.event_fields))
            if getattr(self.instance, "entered", 0):
                self.fields["fee"].help_text = _("A change also applies to those who have entered, and they are told.")

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("double") and data.get("system") != System.ROUND_ROBIN:
            self.add_error("double", _("This is for a round robin only."))
        if data.get("minutes") == 0 and not data.get("increment"):
            self.add_error("minutes", _("Give the time that each side has."))
        if "group" in self.fields and self.parent.is_valid():
            is_own = self.instance.pk and "championship" not in self.parent.changed_data
            kind = self.instance.event.championship if is_own else self.parent.cleaned_data["championship"]
            for name, message in championship_errors(data | {"championship": kind}):
                self.add_error(name if name in self.fields else None, message)

    @property
    def details(self) -> dict[str, Any]:
        """All of a new section's, and those that have changed of any other."""
        names = [name for name in self.event_fields if not self.instance.pk or name in self.changed_data]
        return {name: self.cleaned_data[name] for name in names}

    @property
    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIRST]

    @property
    def more_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in (*FIRST, "DELETE")]

    @property
    def has_more_errors(self) -> bool:
        return any(field.errors for field in self.more_fields)


class BaseSections(forms.BaseModelFormSet):
    default_error_messages = {
        "too_many_forms": _("A competition can have up to %(num)d sections. Remove some, or make two competitions."),
        "too_few_forms": _("Name at least one section."),
        "missing_management_form": _("Something has changed while this page was open. Look at it again."),
    }

    def kept(self) -> Iterator[SectionForm]:
        return (cast(SectionForm, form) for form in self.forms if form not in self.deleted_forms)

    def removed(self) -> list[Section]:
        return [form.instance for form in self.deleted_forms if form.instance.pk]


def section_rows(
    data: Any, parent: CompetitionForm, stored: QuerySet[Section], copied: list[dict[str, Any]]
) -> BaseSections:
    rows: Any = forms.modelformset_factory(
        Section,
        SectionForm,
        formset=BaseSections,
        extra=max(len(copied) - 1, 0),
        can_delete=True,
        min_num=1,
        max_num=MAX_SECTIONS,
        validate_max=True,
    )
    made: BaseSections = rows(data, queryset=stored, initial=copied, form_kwargs={"parent": parent})
    return made
