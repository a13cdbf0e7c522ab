from django import forms
from django.utils.translation import gettext_lazy as _

from federation.core.errors import RefusalError
from federation.core.forms import UploadField, text_box
from federation.register.models import Unit
from ratings.rankings.forms import DayField, LevelField
from tournaments.placings.services import archive

MAX_CHARACTERS = 500_000


class LevelForm(forms.Form):
    level = LevelField()
    reason = text_box(_("Reason"), required=False, rows=2)


class ArchiveForm(forms.Form):
    file = UploadField(2 * 2**20, required=False)
    text = text_box(
        _("Or paste the table"),
        required=False,
        rows=8,
        max_length=MAX_CHARACTERS,
        help_text=_(
            "Columns: rank, name, and ID or unit. For several events at once, add the columns event, date and level."
        ),
    )
    event = forms.CharField(label=_("Name of the event"), required=False, max_length=200)
    last_day = DayField(label=_("Last day"), required=False)
    level = LevelField(help_text=_("Leave these three empty if the table has them."))
    host = forms.ModelChoiceField(
        Unit.objects.all(),
        label=_("Host unit"),
        required=False,
        help_text=_("A ranking that is limited to one host counts only the events that name it."),
    )
    skips_unknown = forms.BooleanField(label=_("Leave out players who are not in the register"), required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if file := data.get("file"):
            try:
                text = archive.as_text(file.read()).strip()
            except RefusalError as refusal:
                self.add_error("file", str(refusal))
                return
            if len(text) > MAX_CHARACTERS:
                self.add_error("file", _("The table is too long for this page. Split it, or use import_ranks."))
                return
            # A browser doesn't send the file again, so its table takes the place of the text.
            data["text"], self.data = text, {**dict(self.data.items()), "text": text}
        elif not (data.get("text") or self.errors):
            self.add_error("file", _("Choose a file, or paste the table."))

    @property
    def proposal(self) -> tuple[bytes, dict[str, str], bool]:
        """The result is as `archive.load` takes it."""
        data = self.cleaned_data
        defaults = {name: str(data[name] or "") for name in ("event", "last_day", "level")}
        defaults["host"] = data["host"].name if data["host"] else ""
        return "\n".join(data["text"].splitlines()).encode(), defaults, data["skips_unknown"]
