from dateutil.relativedelta import relativedelta
from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.discipline.queries import banned_players
from federation.register.models import Player, Sex, Title, Unit
from federation.register.queries.titles import awards_held

ANY = ("", _("All"))
ACTIVE, BANNED, HIDDEN = "active", "banned", "hidden"


class RegisterFilter(forms.Form):
    unit = forms.ModelChoiceField(Unit.objects.all(), label=_("Unit"), required=False, empty_label=_("All"))
    sex = forms.ChoiceField(label=_("Sex"), required=False, choices=[ANY, *Sex.choices])
    grade = forms.ModelChoiceField(Title.objects.all(), label=_("Highest title"), required=False, empty_label=_("All"))
    status = forms.ChoiceField(
        label=_("Player’s status"),
        required=False,
        choices=[
            ANY,
            *((value or ACTIVE, label) for value, label in Player.Status.choices),
            (BANNED, _("Banned today")),
            (HIDDEN, _("Hidden from the public")),
        ],
    )
    youngest = forms.IntegerField(label=_("Age from"), required=False, min_value=0, max_value=120)
    oldest = forms.IntegerField(label=_("Age up to"), required=False, min_value=0, max_value=120)

    def players(self) -> QuerySet[Player]:
        """Ages are whole years today, so an age limit leaves out those with no birth date."""
        if not self.is_valid():
            return Player.objects.none()
        data, today = self.cleaned_data, timezone.localdate()
        found = Player.objects.filter(merged_into=None, **{name: data[name] for name in ("unit", "sex") if data[name]})
        if data["status"] == BANNED:
            found = found.filter(pk__in=list(banned_players(today, today)))
        elif data["status"] == HIDDEN:
            found = found.filter(is_hidden=True).exclude(status=Player.Status.ERASED)
        elif data["status"]:
            found = found.filter(status=data["status"].removeprefix(ACTIVE))
        if data["youngest"] is not None:
            found = found.filter(birth_date__lte=today - relativedelta(years=data["youngest"]))
        if data["oldest"] is not None:
            found = found.filter(birth_date__gt=today - relativedelta(years=data["oldest"] + 1))
        if grade := data["grade"]:
            held = awards_held(today)
            higher = held.filter(title__level__gt=grade.level).values("player")
            found = found.filter(pk__in=held.filter(title=grade).values("player")).exclude(pk__in=higher)
        return found
