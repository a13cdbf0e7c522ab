from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.forms import UploadField
from federation.core.names import tidy
from tournaments.competitions.queries import all_sections
from tournaments.notices.models import NoticeFile, PublishedNotice

MAX_FILE_BYTES = 20 * 2**20
Audience = PublishedNotice.Audience


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(UploadField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [super(FilesField, self).clean(each) for each in data or ()]


class NoticeForm(forms.ModelForm):
    added = FilesField(MAX_FILE_BYTES, label=_("Attachments"), required=False)
    removed = forms.ModelMultipleChoiceField(
        NoticeFile.objects.none(),
        label=_("Remove these attachments"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = PublishedNotice
        fields = ["audience", "section", "title", "text"]
        labels = {"section": _("Only this section")}
        widgets = {"audience": forms.RadioSelect, "title": forms.TextInput}

    def __init__(self, *args: Any, has_fees: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        notice, fields = self.instance, dict[str, Any](self.fields)
        fields["audience"].choices = [each for each in Audience.choices if has_fees or each[0] != Audience.UNPAID]
        fields["section"].queryset = all_sections().filter(competition=notice.competition_id)
        fields["removed"].queryset = NoticeFile.objects.filter(notice=notice.pk or 0)
        is_addressed = notice.competition_id and not notice.pk
        asked = {
            "audience": is_addressed,
            "section": is_addressed and fields["section"].queryset[1:],
            "removed": fields["removed"].queryset,
        }
        self.fields = {name: field for name, field in fields.items() if asked.get(name, True)}

    def clean_title(self) -> str:
        return tidy(self.cleaned_data["title"])

    def clean(self) -> None:
        if self.cleaned_data.get("section") and self.cleaned_data.get("audience") == Audience.PUBLIC:
            self.add_error("section", _("A supplement is for everyone. Leave this empty, or choose whom to write to."))
