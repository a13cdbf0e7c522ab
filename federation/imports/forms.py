from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import ENCODING_CHOICES, FileOrPasteForm, UploadField, text_box
from federation.imports.importer import NOT_READ, Importer
from federation.imports.layouts import Layout
from federation.imports.reading import Table


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(label=_("Encoding"), choices=ENCODING_CHOICES, required=False)


class SourceForm(FileOrPasteForm):
    """This is the first step: a file or a paste, and the fields of the importer's options."""

    def __init__(self, *args: Any, importer: Importer, kept_file: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kept_file, self.options = kept_file, importer.options_form(**kwargs)
        hint = _("CSV, XLSX, XLS or ODS, with Chinese or English headers.")
        hint = _("Leave it empty to keep the file that you sent.") if kept_file else hint
        self.fields["file"] = UploadField(importer.max_bytes, required=False, help_text=hint)
        self.fields["text"] = text_box(
            _("Or paste the list"),
            required=False,
            rows=8,
            max_length=500_000,
            strip=False,
            help_text=importer.help_text,
        )
        self.fields.update(self.options.fields)

    def has_one_source(self) -> bool:
        """Someone who comes back to this step may keep the file, or replace the earlier paste with one."""
        if self.cleaned_data["file"]:
            return self.cleaned_data["text"].split() in ([], self.initial.get("text", "").split())
        return bool(self.kept_file) or super().has_one_source()

    def clean(self) -> None:
        super().clean()
        if faults := self.options.non_field_errors():
            raise forms.ValidationError(list(faults))

    def sent_options(self) -> dict[str, list[str]]:
        return {name: self.data.getlist(name) for name in self.options.fields if name in self.data}  # type: ignore[attr-defined]


class ReadingForm(EncodingForm):
    header_line = forms.IntegerField(
        label=_("Line of the header"),
        required=False,
        min_value=0,
        max_value=30_000,
        help_text=_("Leave it empty to have it found. 0 means that there is none."),
    )


class ColumnsForm(forms.Form):
    """It has a field for each column that holds anything. Cleaning it changes the table's layouts."""

    def __init__(self, *args: Any, importer: Importer, table: Table, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.importer, self.table = importer, table
        choices = [(NOT_READ, _("Not read")), *((name, each.label) for name, each in importer.columns.items())]
        for name, layout, index in self._places():
            self.fields[name] = forms.ChoiceField(
                label=layout.label(index), choices=choices, required=False, initial=layout.names[index]
            )

    def _places(self) -> Iterator[tuple[str, Layout, int]]:
        for number, layout in enumerate(self.table.layouts.values()):
            for index, heading in enumerate(layout.headings):
                if heading or layout.samples[index]:
                    yield f"column_{number}_{index}", layout, index

    def lines(self) -> Iterator[tuple[forms.BoundField, str, list[str]]]:
        """It yields each field with its layout's key and its column's sample values."""
        return ((self[name], layout.key, layout.samples[index]) for name, layout, index in self._places())

    def clean(self) -> None:
        chosen = {(layout.key, index): self.cleaned_data.get(name, NOT_READ) for name, layout, index in self._places()}
        for layout in self.table.layouts.values():
            # A column without samples is not shown. It keeps its guess, unless another column has taken that.
            taken = {name for (key, _index), name in chosen.items() if key == layout.key}
            layout.names = [
                chosen.get((layout.key, index), NOT_READ if name in taken else name)
                for index, name in enumerate(layout.names)
            ]
        if faults := self.table.faults(self.importer):
            raise forms.ValidationError(faults)
