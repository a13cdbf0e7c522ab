from django import forms
from django.utils.translation import gettext_lazy as _

from federation.accounts.services.accounts import stored_username
from federation.core.forms import text_box
from federation.core.models import User
from ratings.ladder.models import Room
from ratings.national.engine.records import DRAW, LOSS, WIN

MAX_BOARDS = 500


class RoomForm(forms.ModelForm):
    boards = forms.IntegerField(
        label=_("Boards"),
        required=False,
        min_value=1,
        max_value=MAX_BOARDS,
        help_text=_("Leave it empty if there are enough for everyone."),
    )

    class Meta:
        model = Room
        fields = ["name", "boards"]


class SiteForm(forms.ModelForm):
    username = forms.CharField(
        label=_("The site's account"), help_text=_("Its API tokens can then queue any player and post their results.")
    )

    class Meta:
        model = Room
        fields = ["name"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        account = User.objects.filter(username=stored_username(username), is_active=True).first()
        if account is None:
            raise forms.ValidationError(_("No account has this username. Staff can invite the person."))
        self.instance.organiser, self.instance.is_site = account, True
        return username


class SettleForm(forms.Form):
    score = forms.TypedChoiceField(
        label=_("Result"),
        choices=[("", "—"), (WIN, _("Red won")), (DRAW, _("A draw")), (LOSS, _("Black won")), ("void", _("Void it"))],
        coerce=lambda value: None if value == "void" else int(value),
    )
    reason = text_box(_("Reason"), required=False, rows=2, help_text=_("Needed to change a game that is rated."))
