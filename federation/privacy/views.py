from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from federation.core.errors import RefusalError
from federation.core.forms import text_box
from federation.discipline.queries import bans_covering
from federation.privacy.person import STAND_IN, Person
from federation.privacy.services import erasure, export
from federation.register.models import Arbiter, Player
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, download, form_page

MODELS: dict[str, Any] = {"players": Player, "arbiters": Arbiter}


class ErasureForm(forms.Form):
    reason = text_box(gettext_lazy("Who asked, when, and how you made sure that it was them"))
    typed_id = forms.CharField(label=gettext_lazy("To confirm, type the person’s ID"), max_length=32)


@allowed()
def held(request: UserRequest, kind: str, pk: str) -> HttpResponse:
    person = Person(get_object_or_404(MODELS[kind], pk=pk))
    export.require_access(request.user, person)
    context = {"person": person, "kind": kind, "holdings": export.holdings_of(person)}
    return render(request, "federation/privacy/held.html", context)


@never_cache
@allowed()
def copy(request: UserRequest, kind: str, pk: str) -> HttpResponse:
    return download(*export.copy_for(request.user, Person(get_object_or_404(MODELS[kind], pk=pk))))


@allowed(Can.ADMINISTER)
def erase(request: UserRequest, kind: str, pk: str) -> HttpResponse:
    person, today = Person(get_object_or_404(MODELS[kind], pk=pk)), timezone.localdate()

    def submit(form: ErasureForm) -> str:
        if form.cleaned_data["typed_id"] != person.record.public_id:
            raise RefusalError(_("That is not this person's ID. Nothing was erased."))
        erasure.erase(request.user, person.record, form.cleaned_data["reason"])
        messages.success(request, _("The record %s has been erased.") % person.record.public_id)
        return reverse(f"register_{kind}")

    bans = bans_covering(today, today)
    context = {
        "person": person,
        "kind": kind,
        "stand_in": STAND_IN,
        "is_banned": (
            bans.filter(arbiter=person.arbiter) if person.arbiter else bans.filter(player__in=person.players)
        ),
    }
    return form_page(request, bind(ErasureForm, request), submit, "federation/privacy/erase.html", **context)
