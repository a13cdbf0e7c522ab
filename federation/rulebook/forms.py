from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import ListField, text_box
from federation.rulebook.edits import Edit, contradictions, differences, edited
from federation.rulebook.figures import Figure, sections_in_use
from federation.rulebook.names import value_names
from federation.rulebook.queries import all_rulebooks, governing, rulebook_for
from federation.rulebook.rules import Rulebook
from federation.rulebook.text import READERS, as_text, edit_in_a_line

MAX_ROWS_SHOWN = 8


def _field(figure: Figure, value: Any) -> forms.Field:
    name, label = figure.name, figure.label
    if isinstance(value, dict):
        rows, text = min(len(value) + 1, MAX_ROWS_SHOWN), as_text(value, name, between_rows="\n")
        return text_box(label, initial=text, rows=rows, required=name != "deductions")
    if choices := value_names(name):
        options = [(code, str(words)) for code, words in choices.items()]
        coerce: Any = type(value)
        required = name != "engine_version"  # a post from before that figure lacks it
        return forms.TypedChoiceField(
            label=label, initial=value, choices=options, coerce=coerce, required=required, empty_value=value
        )
    if isinstance(value, bool):
        return forms.BooleanField(label=label, initial=value, required=False)
    if isinstance(value, int):
        return forms.IntegerField(label=label, initial=value, min_value=1, max_value=3999)
    return forms.CharField(label=label, initial=as_text(value), max_length=1000)


class RulebookForm(forms.Form):
    """`rules` are the figures that it showed. Only those that differ from them are changed."""

    first_list = ListField(label=_("First list under the new version"))
    reason = text_box(_("Reason"), help_text=_("The public reads it."))
    shown = forms.IntegerField(widget=forms.HiddenInput, required=False)  # the number of that version
    newest = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=1)  # when the form was opened

    def __init__(self, *args: Any, rules: Rulebook, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.current = rules
        self.figures = [figure for section in sections_in_use().values() for figure in section]
        self.fields.update({each.name: _field(each, getattr(rules, each.name)) for each in self.figures})

    def clean(self) -> None:
        for name in READERS.keys() & self.cleaned_data.keys():
            self._read(name)
        if self.errors:
            return
        first = self.cleaned_data["first_list"]
        for name, problem in list(contradictions(edited(rulebook_for(first).rules, self.edit))):
            self.add_error(name if name in self.fields else None, problem)
        if not self.errors:
            self._tell_of_a_colleagues_edit()

    def _read(self, name: str) -> None:
        text, initial = self.cleaned_data[name], self.fields[name].initial
        try:
            is_untouched = text.split() == initial.split()
            self.cleaned_data[name] = getattr(self.current, name) if is_untouched else READERS[name](text)
        except (ValueError, KeyError, ZeroDivisionError):
            example = as_text(getattr(self.current, name) or getattr(Rulebook(), name), name)
            self.add_error(name, _("This can't be used. Write it like this: %s") % example)

    def _tell_of_a_colleagues_edit(self) -> None:
        """It warns only of the same figures, and once: sending the form again then replaces it."""
        versions, first = all_rulebooks(), self.cleaned_data["first_list"]
        newest = self.cleaned_data["newest"] or versions[0].number
        then, now = governing((each for each in versions if each.number <= newest), first), governing(versions, first)
        if theirs := {place: c for place, c in differences(then.rules, now.rules).items() if place in self.edit}:
            message = _("While you were editing, %(who)s changed this: %(what)s. Send the form again to replace it.")
            self.add_error(None, message % {"who": now.created_by, "what": edit_in_a_line(theirs)})
            self.data = {**dict(self.data.items()), "newest": versions[0].number}

    @property
    def rules(self) -> Rulebook:
        return replace(self.current, **{each.name: self.cleaned_data[each.name] for each in self.figures})

    @property
    def edit(self) -> Edit:
        return differences(self.current, self.rules)
