from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy as _

from federation.core.money import MAX_FEN, in_yuan
from federation.core.periods import PATTERN, Period
from federation.core.tables.text import ENCODINGS

ENCODING_CHOICES = [("", _("Automatic")), *((name, name) for name in ENCODINGS)]


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class DayField(forms.DateField):
    widget = DateInput
    default_validators = [MinValueValidator(date(1950, 1, 1)), MaxValueValidator(date(2199, 12, 31))]


class ListField(forms.RegexField):
    def __init__(self, **kwargs: Any) -> None:
        errors = {"invalid": _("Lists are named like 2024-01 and 2024-07.")}
        super().__init__(f"^{PATTERN}$", strip=True, error_messages=errors, **kwargs)
        self.widget.attrs["placeholder"] = "2024-07"

    def clean(self, value: Any) -> Period | None:
        name = super().clean(value)
        return Period.named(name) if name else None


class YuanField(forms.DecimalField):
    """It is typed in yuan. Its initial and cleaned values are whole fen, and an empty field is 0."""

    def __init__(self, **kwargs: Any) -> None:
        least = Decimal("0.01") if kwargs.get("required", True) else 0
        kwargs.setdefault("max_value", MAX_FEN // 100)
        super().__init__(min_value=least, decimal_places=2, **kwargs)
        self.widget.attrs["inputmode"] = "decimal"

    def prepare_value(self, value: Any) -> Any:
        return (in_yuan(value).removesuffix(".00") if value else "") if isinstance(value, int) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(self.prepare_value(initial)), data)

    def clean(self, value: Any) -> int:
        return int((super().clean(value) or 0) * 100)


class UploadField(forms.FileField):
    def __init__(self, max_bytes: int, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("File"))
        super().__init__(**kwargs)
        self.max_bytes = max_bytes

    def validate(self, value: UploadedFile | None) -> None:
        super().validate(value)
        if value and (value.size or 0) > self.max_bytes:
            raise forms.ValidationError(_("The file is over the limit of %s MB.") % (self.max_bytes // 2**20))


def text_box(
    label: Any, *, required: bool = True, rows: int = 3, max_length: int = 2000, **kwargs: Any
) -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, required=required, max_length=max_length, widget=widget, **kwargs)


def uploaded_or_typed(form: forms.Form, text_field: str) -> bytes:
    """The form's `file` takes the place of what was typed."""
    file = form.cleaned_data.get("file")
    return bytes(file.read() if file else form.cleaned_data.get(text_field, "").encode("utf-8-sig"))


class FileOrPasteForm(forms.Form):
    """A subclass has the field `file`, and a text box of the name `text_field`."""

    text_field = "text"

    def clean(self) -> None:
        super().clean()
        if not self.errors and not self.has_one_source():
            raise forms.ValidationError(_("Either choose a file or paste a table."))

    def has_one_source(self) -> bool:
        return bool(self.cleaned_data["file"]) != bool(self.cleaned_data[self.text_field].strip())

    def source(self) -> tuple[str, bytes]:
        """It returns the file's name, which is empty for a paste, and the content."""
        file = self.cleaned_data["file"]
        return file.name if file else "", uploaded_or_typed(self, self.text_field)


class ReasonForm(forms.Form):
    reason = text_box(_("Reason"))
