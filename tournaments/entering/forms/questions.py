from collections.abc import Collection, Sequence
from typing import Any

from django import forms
from django.template.defaultfilters import linebreaksbr
from django.utils.translation import gettext_lazy as _

from federation.core.errors import RefusalError
from federation.core.forms import UploadField
from federation.core.photos import MAX_PHOTO_BYTES, PORTRAIT_PIXELS, as_jpeg
from tournaments.competitions.models import Competition
from tournaments.entering.models import Question
from tournaments.entering.services.answers import Given

SENSITIVE = _("Only the organiser sees this, and it is deleted 30 days after the competition.")


class QuestionForm(forms.ModelForm):
    class Meta:
        model = Question
        fields = ["label", "kind", "options", "details", "is_required", "is_sensitive"]
        widgets = {"details": forms.Textarea({"rows": 3}), "options": forms.Textarea({"rows": 3})}
        help_texts = {"is_sensitive": SENSITIVE, "options": _("Only for a choice.")}


class OfferHoursForm(forms.ModelForm):
    class Meta:
        model = Competition
        fields = ["offer_hours"]


class PortraitField(UploadField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.FileInput({"accept": "image/*", "data-photo": PORTRAIT_PIXELS})
        super().__init__(MAX_PHOTO_BYTES, widget=widget, **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data, initial)
        try:
            return as_jpeg(file.read(), PORTRAIT_PIXELS) if file else b""
        except RefusalError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


def _field(question: Question, required: bool) -> forms.Field:
    hint = "\n".join(filter(None, [question.details, str(SENSITIVE) * question.is_sensitive]))
    common: dict[str, Any] = {"label": question.label, "required": required, "help_text": linebreaksbr(hint)}
    if question.kind == Question.Kind.CHOICE:
        return forms.ChoiceField(choices=[("", "—"), *((each, each) for each in question.choices)], **common)
    if question.kind == Question.Kind.DECLARATION:
        common["label"] = _("I accept: %s") % question.label
        return forms.BooleanField(**common)
    if question.kind == Question.Kind.PORTRAIT:
        return PortraitField(**common)
    return forms.CharField(max_length=500, **common)


class AnswersForm(forms.Form):
    def __init__(
        self, *args: Any, questions: Sequence[Question], required: Collection[Question], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.questions = questions
        self.fields |= {each.field_name: _field(each, each in required) for each in questions}

    @property
    def given(self) -> Given:
        return {each: self.cleaned_data[each.field_name] for each in self.questions}

    @property
    def declarations(self) -> list[str]:
        """A consent counts only for the wording that the page showed."""
        return [each.wording for each in self.questions if each.kind == Question.Kind.DECLARATION]
