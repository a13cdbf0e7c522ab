import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from federation.core.forms import DateInput, DayField, UploadField, text_box
from federation.core.pdf import unprintable_warning
from federation.core.photos import MAX_PHOTO_BYTES
from federation.register.models import Award, Title
from federation.register.queries import titles
from federation.site.dated_tables.forms import DatedTableForm, as_text
from titles.certificates import grade_design
from titles.certificates.models import CertificateDesign
from titles.grades.models import CertificateBatch
from titles.grades.services.printing import DESIGN_FIELDS
from titles.grades.table_file import read_steps, table_rows
from titles.rules.promotions import PromotionRules

MAX_BYTES = 5 * 2**20
PICTURES = ("logo", "seal")


class CeilingForm(forms.Form):
    ceiling = forms.ModelChoiceField(
        Title.objects.none(),
        label=_("Awards grades up to"),
        required=False,
        empty_label=_("Not a grade event"),
        help_text=_("A province may go up to candidate master. Association master needs the national association."),
    )
    reason = text_box(_("Reason"), required=False, rows=2)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ceiling"].queryset = titles.all_grades()  # type: ignore[attr-defined]


class PromotionTableForm(DatedTableForm):
    valid_from = DayField(
        label=_("Takes effect on"),
        help_text=_("Events that began on or after this day are worked out again. No grade is taken away by that."),
    )
    least_players = forms.IntegerField(label=_("Fewest players in a group"), min_value=2, max_value=999)
    least_rounds = forms.IntegerField(label=_("Fewest rounds"), min_value=1, max_value=60)
    least_played_percent = forms.IntegerField(
        label=_("Percentage of the rounds to play over the board"), min_value=0, max_value=100
    )

    def __init__(self, *args: Any, rules: PromotionRules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = asdict(rules) | {"lines": as_text(self.rows(rules)), "valid_from": timezone.localdate()}

    def read(self, lines: bytes) -> tuple[PromotionRules, list[str]]:
        data, (steps, warnings) = self.cleaned_data, read_steps(lines)
        return PromotionRules(
            steps, data["least_players"], data["least_rounds"], data["least_played_percent"]
        ), warnings

    def rows(self, content: PromotionRules) -> Iterator[Sequence[object]]:
        return table_rows(content, str(get_language()))


class RecordForm(forms.Form):
    basis = forms.ChoiceField(
        label=_("Basis"), choices=[(each.value, each.label) for each in (Award.Basis.TEST, Award.Basis.PROMOTION)]
    )
    day = forms.DateField(
        label=_("Awarded on"), widget=DateInput(), required=False, help_text=_("For lines that give no date.")
    )
    reason = text_box(_("Reason"), rows=2)


class DesignForm(forms.ModelForm):
    new_logo = UploadField(MAX_PHOTO_BYTES, label=_("Logo"), required=False)
    drops_logo = forms.BooleanField(label=_("Remove the present logo"), required=False)
    new_seal = UploadField(
        MAX_PHOTO_BYTES, label=_("Seal"), required=False, help_text=_("Best as a picture with a clear background.")
    )
    drops_seal = forms.BooleanField(label=_("Remove the present seal"), required=False)

    field_order = ["heading", "wording", "issuer", "new_logo", "drops_logo", "new_seal", "drops_seal"]

    class Meta:
        model = CertificateDesign
        fields = DESIGN_FIELDS
        widgets = {"wording": forms.Textarea({"rows": 3})}
        help_texts = {
            "wording": _(
                "{姓名} stands for the name, {称号} for the grade, {赛事} for the event and {日期} for the day."
            ),
            "issuer": _("Leave it empty for the federation's name."),
            "prefix": _("{年} stands for the year of issue."),
            "first_number": _("To go on from a series that was begun on paper."),
            "shift_down": _("These two apply when only the text is printed."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in PICTURES:
            if not getattr(self.instance, name):
                del self.fields[f"drops_{name}"]

    def clean_wording(self) -> str:
        wording = str(self.cleaned_data["wording"]).replace("｛", "{").replace("｝", "}").replace("\r", "")
        blanks, needed = set(grade_design.BLANK.findall(wording)), {grade_design.NAME, grade_design.GRADE}
        if not needed <= blanks <= {*needed, grade_design.EVENT, grade_design.DAY}:
            raise forms.ValidationError(
                _("The wording needs {姓名} and {称号}. The only other blanks are {赛事} and {日期}.")
            )
        return wording

    def clean_prefix(self) -> str:
        prefix = unicodedata.normalize("NFKC", self.cleaned_data["prefix"])
        if set(prefix.replace(grade_design.YEAR, "")) & set("/{}") or len(prefix) > 20:
            raise forms.ValidationError(_("It can have no slash, and no blank but {年}."))
        return prefix

    def clean(self) -> None:
        super().clean()
        for name in ("heading", "wording", "issuer", "prefix"):
            if warning := unprintable_warning(self.cleaned_data.get(name, "")):
                self.add_error(name, warning)

    @property
    def pictures(self) -> dict[str, bytes]:
        dropped = {name: b"" for name in PICTURES if self.cleaned_data.get(f"drops_{name}")}
        return dropped | {name: file.read() for name in PICTURES if (file := self.cleaned_data[f"new_{name}"])}


class BatchForm(forms.ModelForm):
    class Meta:
        model = CertificateBatch
        fields = ["order", "text_only"]
