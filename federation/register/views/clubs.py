from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.register.forms import ClubMergeForm
from federation.register.models import Club
from federation.register.services import clubs
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, saved


@allowed(Can.EDIT_REGISTER)
def merge(request: UserRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, pk=pk)

    def submit(form: ClubMergeForm) -> str:
        kept = form.cleaned_data["kept"]
        clubs.merge_club(request.user, club, kept, form.cleaned_data["reason"])
        return saved(request, reverse("edit_club", args=[kept.pk]))

    form, title = bind(ClubMergeForm, request), _("Merge into another club")
    form.fields["kept"].queryset = Club.objects.exclude(pk=pk)  # type: ignore[attr-defined]
    intro = _(
        "The pupils of %(club)s (%(pupils)s), with its entries and coaches, go to the club that is kept, and each "
        "coach then sees all its pupils. Files with the old name still find it. This can't be undone."
    ) % {"club": club, "pupils": club.players.count()}
    return form_page(request, form, submit, title=title, intro=intro, button=_("Merge them"))


@allowed(Can.EDIT_REGISTER)
def delete(request: UserRequest, pk: int) -> HttpResponse:
    club, title = get_object_or_404(Club, pk=pk), _("Delete this club")

    def submit(form: forms.Form) -> str:
        clubs.delete_club(request.user, club)
        return saved(request, reverse("register_clubs"))

    return form_page(request, bind(forms.Form, request), submit, title=title, intro=club.name, button=title)
