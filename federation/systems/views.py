from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _

from federation.access import Can
from federation.models import Federation
from federation.systems import services
from federation.systems.switches import SYSTEMS
from federation.views.base import UserRequest, allowed, bind, form_page, saved


class SystemsForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        off = Federation.objects.get().systems_off
        for name, label in SYSTEMS.items():
            self.fields[name] = forms.BooleanField(label=label, required=False, initial=name not in off)


@allowed(Can.ADMINISTER)
def systems(request: UserRequest) -> HttpResponse:
    def submit(form: SystemsForm) -> str:
        services.switch(request.user, [name for name, is_used in form.cleaned_data.items() if is_used])
        return saved(request, request.path)

    intro = _(
        "A system that you switch off leaves the menus, the first page and the desks. "
        "Nothing is deleted, and links to its pages keep working."
    )
    return form_page(request, bind(SystemsForm, request), submit, title=_("Systems in use"), intro=intro)
